import { Button, Center } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { RowErrorJson } from '#api/import';
import { DataTable, Panel, useAction, useCommonMessages } from '#ui';
import { useReviewMessages } from './review-messages.js';
import { downloadReport, type Upload } from './upload.js';

const FIRST_PAGE = 10;
const PAGE = 100;

interface RowErrorsProps {
  upload: Upload;
  errors: RowErrorJson[];
}

export function RowErrors({ upload, errors }: RowErrorsProps): ReactNode {
  const t = useReviewMessages();
  const common = useCommonMessages();
  const [shown, setShown] = useState(FIRST_PAGE);
  const report = useAction(() => downloadReport(upload, errors), { refresh: false });
  if (errors.length === 0) return null;

  return (
    <Panel
      flush
      title={t.errorsTitle}
      description={t.errorsHint}
      actions={
        <Button
          variant="default"
          leftSection={<IconDownload size={16} />}
          loading={report.isPending}
          onClick={() => report.mutate()}
        >
          {t.downloadReport}
        </Button>
      }
    >
      <DataTable
        label={t.errorsTitle}
        rows={errors.slice(0, shown).map((error, index) => ({ ...error, index }))}
        rowKey={({ index }) => index}
        columns={[
          { header: t.row, cell: ({ row }) => t.rowNumber(row) },
          { header: t.column, cell: ({ column }) => column ?? '—' },
          { header: t.problem, cell: ({ message }) => message },
        ]}
      />
      {errors.length > shown && (
        <Center p="xs">
          <Button variant="subtle" onClick={() => setShown(shown + PAGE)}>
            {common.showMore}
          </Button>
        </Center>
      )}
    </Panel>
  );
}
