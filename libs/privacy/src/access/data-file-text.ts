import { StringDecoder } from 'node:string_decoder';
import type { FileJson, FileStore } from 'keelson/core';
import { contentOf } from '../../../core/src/internal.js';

export interface AttachedFile extends FileJson {
  readonly model: string;
  readonly record: string;
  readonly field: string;
}

/** The data file as JSON. Each of its `files` gets its content as `base64`, a chunk at a time. */
export async function* dataFileText(
  { files, ...rest }: { files: readonly AttachedFile[] },
  store?: FileStore,
): AsyncGenerator<string> {
  yield `${JSON.stringify(rest, null, 2).slice(0, -'\n}'.length)},\n  "files": [`;
  for (const [index, file] of files.entries()) {
    yield `${index > 0 ? ',' : ''}\n    ${JSON.stringify(file).slice(0, -1)},"base64":"`;
    const encoder = new StringDecoder('base64');
    // The boot fails if an entity has files and nothing provides the store.
    for await (const bytes of contentOf(store!, file)) yield encoder.write(bytes);
    yield `${encoder.end()}"}`;
  }
  yield '\n  ]\n}\n';
}
