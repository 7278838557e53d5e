import { Readable } from 'node:stream';
import busboy from 'busboy';
import type { Request } from 'express';
import { Problem } from 'keelson/core';
import { z } from 'zod';
import { discardRest, parseInput } from '../../../core/src/internal.js';
import { runOptions } from '../run-options.js';
import { limits } from '../sheets/limits.js';
import { fileTooLarge } from '../sheets/open-sheet.js';
import type { Upload } from '../upload.js';
import { HELD_JSON } from './hold-json-bodies.js';

const OPTIONS_BYTES = 512 * 1024;
/** Base64 and JSON's escapes make a file longer. */
const JSON_BYTES = 2 * limits.fileBytes;

export const jsonUpload = z.strictObject({
  csv: z.string().optional(),
  xlsx: z.string().optional(),
  fileName: z.string().optional(),
  options: runOptions.optional(),
});

/** Reads a multipart or JSON upload into memory. It never touches the disk, and stops at the size limit. */
export async function readUpload(request: Request): Promise<Upload> {
  const idempotencyKey = request.header('idempotency-key') || undefined;
  try {
    return {
      ...(await (request.is('multipart') ? readMultipart(request) : readJson(request))),
      idempotencyKey,
    };
  } catch (error) {
    await discardRest(request);
    throw error instanceof Problem ? error : new Problem(400, 'bad_request');
  }
}

async function readJson(request: Request): Promise<Upload> {
  const body: unknown = request.is(HELD_JSON)
    ? JSON.parse(String(await collect(request, JSON_BYTES)) || '{}')
    : request.body;
  const { csv, xlsx, fileName, options } = parseInput(jsonUpload, body ?? {});
  if (csv !== undefined && xlsx === undefined)
    return { file: Buffer.from(csv), fileName, options: { ...options, encoding: 'utf-8' } };
  if (xlsx !== undefined && csv === undefined)
    return { file: Buffer.from(xlsx, 'base64'), fileName, options };
  throw noFile();
}

async function readMultipart(request: Request): Promise<Upload> {
  if (Number(request.header('content-length')) > limits.fileBytes + 2 * OPTIONS_BYTES) throw fileTooLarge();
  const { parts, fileName } = await readParts(request);
  const [file, options] = await Promise.all([parts.get('file'), parts.get('options')]);
  if (!file) throw noFile();
  return { file, fileName, options: parseInput(jsonUpload, { options: parseOptions(options) }).options };
}

/** Either part may come as a file or as a plain field. */
function readParts(request: Request): Promise<{ parts: Map<string, Promise<Buffer>>; fileName?: string }> {
  return new Promise((resolve, reject) => {
    const parts = new Map<string, Promise<Buffer>>();
    let fileName: string | undefined;
    const add = (name: string, content: Readable): void => {
      content.on('error', reject);
      if (parts.has(name)) return reject(Problem.invalid({ field: name, code: 'repeated' }));
      if (name !== 'file' && name !== 'options')
        return reject(Problem.invalid({ field: name, code: 'unknown_field' }));
      const part = collect(content, name === 'file' ? limits.fileBytes : OPTIONS_BYTES);
      parts.set(name, part);
      part.catch(reject);
    };
    const parser = busboy({
      headers: request.headers,
      defParamCharset: 'utf8',
      limits: { fieldSize: limits.fileBytes + 1 },
    })
      .on('file', (name, content, { filename }) => {
        if (name === 'file') fileName = filename;
        add(name, content);
      })
      .on('field', (name, value) => add(name, Readable.from([Buffer.from(value)])))
      .on('error', reject)
      .on('close', () => resolve({ parts, fileName }));
    request.on('error', reject).pipe(parser);
  });
}

function parseOptions(text: Buffer | undefined): unknown {
  try {
    return JSON.parse(text?.toString() || '{}');
  } catch {
    throw Problem.invalid({ field: 'options', code: 'not_object' });
  }
}

async function collect(stream: Readable, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit) throw fileTooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function noFile(): Problem {
  return Problem.invalid({ field: 'file', code: 'no_file' });
}
