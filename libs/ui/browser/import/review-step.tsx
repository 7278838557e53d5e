import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { IconAlertCircle } from '@tabler/icons-react';
import { Fragment, type ReactNode, useMemo } from 'react';
import type { ImportResult } from '#api/import';
import { EffectList } from '../parts/effect-list.js';
import { ChangeTable } from './change-table.js';
import { Conflicts } from './conflicts.js';
import { Counts } from './counts.js';
import { useMessages } from './messages.js';
import { OpenLinks } from './open-links.js';
import type { QuestionProps } from './questions.js';
import { ReadingNotes } from './reading-notes.js';
import { RowErrors } from './row-errors.js';
import { RunStatus } from './run-status.js';
import { UnknownValues } from './unknown-values.js';
import type { Upload } from './upload.js';
import { useRun } from './use-run.js';

interface ReviewStepProps {
  upload: Upload;
  preview: ImportResult;
  onBack: () => void;
  onPreviewed: (upload: Upload, preview: ImportResult) => void;
  onImported: (result: ImportResult) => void;
}

export function ReviewStep({ upload, preview, onBack, onPreviewed, onImported }: ReviewStepProps): ReactNode {
  const t = useMessages();
  // One key for each reviewed upload: a double click, or a retry after a lost response, imports once.
  const idempotencyKey = useMemo(() => randomId(`${upload.resource.name}-${Date.now()}-`), [upload]);
  const again = useRun(onPreviewed);
  const save = useRun((_, result) => onImported(result), idempotencyKey);
  // Unlike the counts, this has the rows whose whole change must wait for approval.
  const changes = preview.changesTotal;
  const question: QuestionProps = {
    upload,
    preview,
    busy: again.isPending || save.isPending,
    onAnswer: (options) => again.mutate({ ...upload, options: { ...upload.options, ...options } }),
  };

  return (
    <Stack>
      <Text size="sm" c="dimmed">
        {t.nothingSavedYet(upload.file.name)}
      </Text>
      <Counts result={preview} labels={t.toDo} />
      {preview.withheld > 0 && (
        <Alert color="red" icon={<IconAlertCircle />}>
          {t.withheld(preview.withheld)}
        </Alert>
      )}
      <ReadingNotes {...question} />
      <RunStatus run={again} />
      {/* Each of these holds choices or a page of one preview, and starts afresh with the next. */}
      <Fragment key={idempotencyKey}>
        <Conflicts {...question} />
        <UnknownValues {...question} />
        <RowErrors upload={upload} errors={preview.errors} />
        <OpenLinks links={preview.openLinks} />
        <ChangeTable upload={upload} preview={preview} />
        <EffectList effects={preview.effects} />
      </Fragment>
      <RunStatus run={save} />
      <Group justify="space-between">
        <Button variant="default" disabled={question.busy} onClick={onBack}>
          {t.back}
        </Button>
        <Button
          disabled={changes === 0 || again.isPending}
          loading={save.isPending}
          onClick={() => save.mutate(upload)}
        >
          {changes > 0 ? t.importRows(changes) : t.nothingToImport}
        </Button>
      </Group>
    </Stack>
  );
}
