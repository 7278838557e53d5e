import type { Readable } from 'node:stream';
import busboy from 'busboy';
import type { Request } from 'express';
import { Problem } from 'keelson/core';

export interface FilePart {
  readonly name: string;
  /** Ends only once the whole request has arrived intact. */
  readonly content: AsyncIterable<Buffer>;
}

export const refusal = (code: string, params?: Record<string, string | number>): Problem =>
  Problem.invalid({ field: 'file', code, params });

const broken = (): Problem => new Problem(400, 'upload_broken');

/** Waits for the request's one part, `file`. Nothing more is read than its consumer takes. */
export async function filePartOf(request: Request): Promise<FilePart> {
  const parser = parserFor(request);
  const ended = new Promise<void>((resolve, reject) => {
    parser.on('close', resolve).on('error', (error) => reject(error instanceof Problem ? error : broken()));
  });
  const cutOff = (): unknown => request.complete || parser.destroy(broken());
  return new Promise((resolve, reject) => {
    let isFirst = true;
    parser.on('file', (field, stream, { filename = '' }) => {
      // Its error is the parser's, which `ended` has.
      stream.on('error', () => undefined);
      if (field !== 'file') parser.destroy(Problem.invalid({ field, code: 'unknown_field' }));
      else if (!isFirst) parser.destroy(refusal('one_file'));
      else resolve({ name: filename, content: whole(stream, ended) });
      isFirst = false;
    });
    parser.on('field', (field) =>
      parser.destroy(
        field === 'file' ? refusal('missing_file') : Problem.invalid({ field, code: 'unknown_field' }),
      ),
    );
    ended.then(() => reject(refusal('missing_file')), reject);
    if (request.destroyed) parser.destroy(broken());
    else request.on('close', cutOff).pipe(parser);
  });
}

function parserFor(request: Request): busboy.Busboy {
  if (!request.is('multipart')) throw refusal('missing_file');
  try {
    return busboy({ headers: request.headers, defParamCharset: 'utf8', limits: { fieldSize: 0 } });
  } catch {
    throw broken();
  }
}

async function* whole(stream: Readable, ended: Promise<void>): AsyncGenerator<Buffer> {
  try {
    yield* stream as AsyncIterable<Buffer>;
  } catch {
    await ended;
    throw broken();
  }
  await ended;
}
