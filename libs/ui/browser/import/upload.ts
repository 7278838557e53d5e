import type { ProblemJson, ResourceMeta } from '#api/core';
import type { FileOutline, ImportOptions, ImportProgress, ImportResult, RowErrorJson } from '#api/import';
import { api, Problem, sendAndRead } from '#ui';

/** The server keeps nothing between steps, so each call carries the file again. */
export interface Upload {
  resource: ResourceMeta;
  file: File;
  options: ImportOptions;
}

type Line = ImportProgress | ImportResult | ProblemJson;

export function fetchOutline(upload: Upload): Promise<FileOutline> {
  return api.post(`${upload.resource.path}/import/outline`, formData(upload));
}

export function downloadReport(upload: Upload, errors: RowErrorJson[]): Promise<void> {
  const reportRows = [...new Set(errors.map(({ row }) => row))];
  const body = formData({ ...upload, options: { ...upload.options, reportRows } });
  return api.download(`${upload.resource.path}/import/report`, { method: 'POST', body });
}

/** Previews the upload or, given an idempotency key, imports it. */
export function run(
  upload: Upload,
  onProgress: (progress: ImportProgress) => void,
  idempotencyKey?: string,
): Promise<ImportResult> {
  const path = `${upload.resource.path}/import${idempotencyKey ? '' : '/preview'}`;
  const headers = {
    accept: 'application/x-ndjson',
    ...(idempotencyKey && { 'idempotency-key': idempotencyKey }),
  };
  return sendAndRead(path, { method: 'POST', body: formData(upload), headers }, async (response) => {
    for await (const line of lines(response)) {
      if ('code' in line) throw new Problem(line);
      if ('failed' in line) return line;
      onProgress(line);
    }
    throw Problem.unreachable();
  });
}

function formData({ file, options }: Upload): FormData {
  const body = new FormData();
  body.set('options', JSON.stringify(options));
  body.set('file', file);
  return body;
}

async function* lines(response: Response): AsyncGenerator<Line> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (;;) {
    const { value, done } = await reader.read().catch(() => Promise.reject(Problem.unreachable()));
    if (done) return;
    const [first = '', ...others] = value.split('\n');
    const complete = [rest + first, ...others];
    rest = complete.pop()!;
    for (const line of complete) yield JSON.parse(line) as Line;
  }
}
