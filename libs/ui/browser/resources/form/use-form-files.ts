import type { FieldMeta, FileJson, RecordJson, ResourceMeta } from '#api/core';
import { api, type Draft, notify, recordPath } from '#ui';
import { useMessages } from '../../fields/files/messages.js';
import { filesPath, type Sending, useTransfers } from '../../fields/files/use-transfers.js';
import type { Values } from './use-record-form.js';

interface FormFiles {
  sending?: Sending;
  /** Resolves to the record as it then is. The record is saved by now, so a file that fails is only reported. */
  apply: (saved: RecordJson, base: Values, changes: Values) => Promise<RecordJson>;
}

/** Uploads and deletes the files that the user changed in a form. */
export function useFormFiles(resource: ResourceMeta): FormFiles {
  const t = useMessages();
  const { sending, upload, remove } = useTransfers();

  async function apply(saved: RecordJson, base: Values, changes: Values): Promise<RecordJson> {
    const fields = resource.fields.filter(({ name, files }) => files && name in changes);
    if (fields.length === 0) return saved;
    // The response is then the record in which the new one waits.
    if (saved._held?.id === saved.id && saved._held.resource !== resource.name)
      return (notify.warning(t.noRecord), saved);

    const failures: string[] = [];
    for (const { name, files: limits } of fields) {
      const path = filesPath(resource, saved.id, name);
      const wanted = (changes[name] ?? []) as (FileJson | File)[];
      const added = wanted.filter((file) => file instanceof File);
      const gone = ((base[name] ?? []) as FileJson[]).filter(
        ({ id }) => !wanted.some((file) => 'id' in file && file.id === id),
      );
      // A single file is replaced by the upload, and so stays if that fails.
      if (limits?.maxFiles !== 1 || added.length === 0) failures.push(...(await remove(path, gone)));
      failures.push(...(await upload(path, added)));
    }
    for (const failure of failures) notify.warning(failure);
    const latest = await api.get<RecordJson>(recordPath(resource, saved.id)).catch(() => saved);
    return { ...latest, _held: saved._held };
  }

  return { sending, apply };
}

/** The user's changes on top of a newer record. A file that someone else has added meanwhile must not be deleted. */
export function withTheirFiles(
  fields: FieldMeta[],
  { base, changes }: Draft<Values>,
  latest: RecordJson,
): Values {
  const merged = { ...changes };
  for (const { name } of fields.filter((field) => field.files && field.name in changes)) {
    const known = ((base[name] ?? []) as FileJson[]).map(({ id }) => id);
    const theirs = ((latest[name] ?? []) as FileJson[]).filter(({ id }) => !known.includes(id));
    merged[name] = [...theirs, ...((changes[name] ?? []) as unknown[])];
  }
  return merged;
}
