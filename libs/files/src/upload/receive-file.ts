import { createHash } from 'node:crypto';
import type { Request } from 'express';
import { type FileJson, Problem } from 'keelson/core';
import type { FileLimits } from '../../../core/src/internal.js';
import { endingOf, typeOf } from './file-types.js';
import { filePartOf, refusal } from './multipart.js';

const CHUNK_BYTES = 64 * 1024;
const MAX_NAME_LENGTH = 255;
/** For the boundaries and headers around the content. */
const MULTIPART_BYTES = 16 * 1024;

export interface Received extends Omit<FileJson, 'id'> {
  readonly digest: string;
}

/** Checks an upload as it arrives, and hands it on a chunk at a time. It never touches the disk. */
export async function receiveFile(
  request: Request,
  { types, maxBytes }: FileLimits,
  put: (index: number, bytes: Buffer) => Promise<void>,
): Promise<Received> {
  const tooLarge = new Problem(413, 'file_over_limit', { max: sizeText(maxBytes) });
  if (Number(request.header('content-length')) > maxBytes + MULTIPART_BYTES) throw tooLarge;
  const part = await filePartOf(request);
  const name = cleanName(part.name);
  if (types && !types.includes(endingOf(name))) throw refusal('file_type', { types: types.join(', ') });

  const hash = createHash('sha256');
  let [size, index] = [0, 0];
  let type: string | undefined;
  for await (const bytes of inChunks(part.content)) {
    type ??= typeOf(name, bytes, types);
    if (!type) throw refusal('file_content', { ending: endingOf(name) });
    size += bytes.length;
    if (size > maxBytes) throw tooLarge;
    hash.update(bytes);
    await put(index++, bytes);
  }
  if (!type) throw refusal('file_empty');
  return { name, size, type, digest: hash.digest('hex') };
}

/** Without the characters that hide an ending by reversing the text, or that break a header. */
function cleanName(given: string): string {
  const name = given
    .replace(/[\p{Control}\p{Bidi_Control}\p{Surrogate}]/gu, '')
    .normalize('NFC')
    .trim();
  if (name === '' || name.length > MAX_NAME_LENGTH) throw refusal('file_name', { max: MAX_NAME_LENGTH });
  return name;
}

async function* inChunks(content: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let [chunk, filled] = [Buffer.allocUnsafe(CHUNK_BYTES), 0];
  for await (const bytes of content) {
    for (let taken = 0; taken < bytes.length;) {
      const copied = bytes.copy(chunk, filled, taken);
      [taken, filled] = [taken + copied, filled + copied];
      if (filled < CHUNK_BYTES) continue;
      yield chunk;
      [chunk, filled] = [Buffer.allocUnsafe(CHUNK_BYTES), 0];
    }
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}

function sizeText(bytes: number): string {
  const megabytes = bytes / 1024 ** 2;
  return Number.isInteger(megabytes) ? `${megabytes} MB` : `${Math.floor(bytes / 1024)} KB`;
}
