import { Alert, Button, Group, Stack } from '@mantine/core';
import { IconAlertCircle, IconCircleCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ImportResult } from '#api/import';
import { resourceRoute } from '#ui';
import { UndoButton } from '../undo/undo-button.js';
import { Counts } from './counts.js';
import { useMessages } from './messages.js';
import { OpenLinks } from './open-links.js';
import { RowErrors } from './row-errors.js';
import type { Upload } from './upload.js';

interface ResultStepProps {
  upload: Upload;
  result: ImportResult;
  onRestart: () => void;
}

export function ResultStep({ upload, result, onRestart }: ResultStepProps): ReactNode {
  const t = useMessages();
  const saved = result.created + result.updated;
  const held = result.warnings.filter(({ code }) => code === 'held');

  return (
    <Stack>
      {saved > 0 ? (
        <Alert color="green" icon={<IconCircleCheck />} title={t.imported(saved)}>
          {result.failed > 0 ? t.someFailed(result.failed) : t.noneFailed}
        </Alert>
      ) : (
        (held.length === 0 || result.failed > 0) && (
          <Alert color="red" icon={<IconAlertCircle />} title={t.nothingImported}>
            {result.withheld > 0 && t.withheld(result.withheld)}
          </Alert>
        )
      )}
      {held.length > 0 && (
        <Alert color="yellow" icon={<IconAlertCircle />}>
          {held.map(({ message }) => (
            <div key={message}>{message}</div>
          ))}
        </Alert>
      )}
      <Counts result={result} labels={t.done} />
      <RowErrors upload={upload} errors={result.errors} />
      <OpenLinks links={result.openLinks} />
      <Group justify="space-between">
        <Button variant="default" onClick={onRestart}>
          {t.importAnother}
        </Button>
        <UndoButton resource={upload.resource.name} importId={result.importId} />
        <Button component={Link} to={resourceRoute(upload.resource.name)}>
          {t.goTo(upload.resource.label)}
        </Button>
      </Group>
    </Stack>
  );
}
