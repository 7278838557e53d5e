import { useState } from 'react';
import type { FileJson, RecordId, ResourceMeta } from '#api/core';
import { api } from '../../api/client.js';
import { fieldErrors } from '../../api/problem.js';
import { recordPath } from '../../app/meta.js';
import { useFormat } from '../../language/format.js';
import { useMessages } from './messages.js';

export interface Sending {
  readonly file: File;
  readonly fraction: number;
}

export interface Transfers {
  sending?: Sending;
  /** Goes on after a refusal. Each resolves to a message for each file that failed. */
  upload: (path: string, files: readonly File[]) => Promise<string[]>;
  remove: (path: string, files: readonly FileJson[]) => Promise<string[]>;
}

export function filesPath(resource: ResourceMeta, id: RecordId, field: string): string {
  return `${recordPath(resource, id)}/files/${field}`;
}

export function useSizeText(): (bytes: number) => string {
  const format = useFormat();
  return (bytes) =>
    bytes < 1024 ** 2
      ? `${format.number(Math.ceil(bytes / 1024))} KB`
      : `${format.number(Math.round((bytes / 1024 ** 2) * 10) / 10)} MB`;
}

export function useTransfers(): Transfers {
  const t = useMessages();
  const [sending, setSending] = useState<Sending>();

  async function each<Item extends { name: string }>(
    files: readonly Item[],
    send: (file: Item) => Promise<unknown>,
  ): Promise<string[]> {
    const failures: string[] = [];
    for (const file of files) {
      await send(file).catch((error: Error) =>
        failures.push(t.failed(file.name, Object.values(fieldErrors(error)).join(' ') || error.message)),
      );
    }
    setSending(undefined);
    return failures;
  }

  return {
    sending,
    remove: (path, files) => each(files, ({ id }) => api.delete(`${path}/${id}`)),
    upload: (path, files) =>
      each(files, (file) => {
        const body = new FormData();
        body.set('file', file);
        setSending({ file, fraction: 0 });
        return api.post(path, body, { onProgress: (fraction) => setSending({ file, fraction }) });
      }),
  };
}
