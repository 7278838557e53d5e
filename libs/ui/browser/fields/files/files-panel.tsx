import { Switch } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { FileJson } from '#api/core';
import { api } from '../../api/client.js';
import { useAction } from '../../api/queries.js';
import { useCommonMessages } from '../../language/common-messages.js';
import { FormDialog } from '../../parts/form-dialog.js';
import { Panel } from '../../parts/page.js';
import type { FieldProps } from '../masked-value.js';
import { FileDrop, Refusals, UploadProgress } from './file-drop.js';
import { FileRow } from './file-row.js';
import classes from './files.module.css';
import { useMessages } from './messages.js';
import { filesPath, useTransfers } from './use-transfers.js';

/** A record's files on its page. Here each change takes effect at once. */
export function FilesPanel({ resource, record, field }: FieldProps): ReactNode {
  const t = useMessages();
  const common = useCommonMessages();
  const path = filesPath(resource, record.id, field.name);
  const transfers = useTransfers();
  const [doomed, setDoomed] = useState<FileJson>();
  const upload = useAction((chosen: File[]) => transfers.upload(path, chosen));
  const remove = useAction(({ id }: FileJson) => api.delete(`${path}/${id}`), {
    inlineError: true,
    onSuccess: () => setDoomed(undefined),
  });
  const share = useAction(({ id, shared }: FileJson) => api.patch(`${path}/${id}`, { shared: !shared }));

  const files = (record[field.name] ?? []) as FileJson[];
  const limits = record._can.attach?.includes(field.name) ? field.files : undefined;
  if (files.length === 0 && !limits) return null;
  return (
    <Panel title={field.label} description={field.hint}>
      <ul className={classes.list}>
        {files.map((file) => (
          <FileRow
            key={file.id}
            file={file}
            path={path}
            onRemove={limits && (() => (remove.reset(), setDoomed(file)))}
          >
            {limits?.shareable && (
              <Switch
                size="xs"
                label={t.shared}
                aria-label={t.share(file.name)}
                checked={file.shared === true}
                onChange={() => share.mutate(file)}
              />
            )}
          </FileRow>
        ))}
      </ul>
      {transfers.sending && <UploadProgress {...transfers.sending} />}
      {limits && (
        <FileDrop limits={limits} count={files.length} disabled={upload.isPending} onFiles={upload.mutate} />
      )}
      <Refusals messages={upload.data ?? []} />
      {doomed && (
        <FormDialog
          title={t.remove(doomed.name)}
          submitLabel={common.delete}
          danger
          action={remove}
          onSubmit={() => remove.mutate(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          {t.removeHint}
        </FormDialog>
      )}
    </Panel>
  );
}
