import { Button, FileButton, Group, Stack, Text, ThemeIcon } from '@mantine/core';
import { IconDownload, IconFileSpreadsheet } from '@tabler/icons-react';
import { type DragEvent, type ReactNode, useRef, useState } from 'react';
import type { ResourceMeta } from '#api/core';
import type { FileFormat, FileOutline } from '#api/import';
import { api, ErrorAlert, Panel, useAction } from '#ui';
import classes from './import.module.css';
import { importableFields } from './mapping.js';
import { useMessages } from './messages.js';
import { fetchOutline } from './upload.js';

const ACCEPT = '.xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt';
const MAX_MEGABYTES = 8;

interface FileStepProps {
  resource: ResourceMeta;
  /** The file that is open already, for a user who has come back to this step. */
  current?: { name: string; onContinue: () => void };
  onOpened: (file: File, outline: FileOutline) => void;
}

export function FileStep({ resource, current, onOpened }: FileStepProps): ReactNode {
  const t = useMessages();
  const [dragging, setDragging] = useState(false);
  const resetInput = useRef<() => void>(null);

  const open = useAction(
    async (chosen: File) => {
      if (chosen.size > MAX_MEGABYTES * 1024 * 1024) throw new Error(t.tooLarge(MAX_MEGABYTES));
      // A copy, because browsers refuse to send a file that was saved again after it was chosen.
      const file = new File([await chosen.arrayBuffer()], chosen.name);
      resetInput.current?.();
      onOpened(file, await fetchOutline({ resource, file, options: {} }));
    },
    { inlineError: true, refresh: false },
  );
  const template = useAction(
    (format: FileFormat) => api.download(`${resource.path}/import/template`, { query: { format } }),
    { refresh: false },
  );

  function drag(event: DragEvent): void {
    event.preventDefault();
    setDragging(event.type === 'dragover');
    const file = event.dataTransfer.files[0];
    if (event.type === 'drop' && file) open.mutate(file);
  }

  const required = importableFields(resource).filter((field) => field.required);
  return (
    <Stack maw={820}>
      <ErrorAlert error={open.error} />
      <div
        className={classes.drop}
        data-dragging={dragging || undefined}
        onDragOver={drag}
        onDragLeave={drag}
        onDrop={drag}
      >
        <ThemeIcon variant="light" size={44} radius="xl">
          <IconFileSpreadsheet size={22} stroke={1.6} />
        </ThemeIcon>
        <div>
          <Text fw={600}>{t.dropHere}</Text>
          <Text size="sm" c="dimmed">
            {t.fileKinds(MAX_MEGABYTES)}
          </Text>
        </div>
        <FileButton accept={ACCEPT} resetRef={resetInput} onChange={(file) => file && open.mutate(file)}>
          {(props) => (
            <Button {...props} loading={open.isPending}>
              {t.chooseFile}
            </Button>
          )}
        </FileButton>
        {current && (
          <Button variant="default" maw="100%" onClick={current.onContinue}>
            {t.continueWith(current.name)}
          </Button>
        )}
      </div>

      <Panel title={t.templateTitle} description={t.templateHint}>
        <Stack gap="sm">
          {required.length > 0 && (
            <Text size="sm">{t.requiredColumns(required.map(({ label }) => label).join(', '))}</Text>
          )}
          <Group gap="xs">
            {(['xlsx', 'csv'] as const).map((format) => (
              <Button
                key={format}
                variant="default"
                leftSection={<IconDownload size={16} />}
                loading={template.isPending && template.variables === format}
                onClick={() => template.mutate(format)}
              >
                {t.template[format]}
              </Button>
            ))}
          </Group>
        </Stack>
      </Panel>
    </Stack>
  );
}
