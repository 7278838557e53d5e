import { Button, Center } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { OpenLinkJson } from '#api/import';
import { DataTable, Panel, useCommonMessages } from '#ui';
import { useReviewMessages } from './review-messages.js';

const FIRST_PAGE = 10;
const PAGE = 100;

export function OpenLinks({ links = [] }: { links?: OpenLinkJson[] }): ReactNode {
  const t = useReviewMessages();
  const common = useCommonMessages();
  const [shown, setShown] = useState(FIRST_PAGE);
  if (links.length === 0) return null;
  return (
    <Panel flush title={t.openLinksTitle} description={t.openLinksHint}>
      <DataTable
        label={t.openLinksTitle}
        rows={links.slice(0, shown)}
        rowKey={({ row, column }) => `${row} ${column}`}
        columns={[
          { header: t.row, cell: ({ row }) => t.rowNumber(row) },
          { header: t.column, cell: ({ column }) => column },
          { header: t.notFound, cell: ({ value }) => value },
        ]}
      />
      {links.length > shown && (
        <Center p="xs">
          <Button variant="subtle" onClick={() => setShown(shown + PAGE)}>
            {common.showMore}
          </Button>
        </Center>
      )}
    </Panel>
  );
}
