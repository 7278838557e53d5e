import { EventEmitter } from 'node:events';
import { StreamableFile } from '@nestjs/common';

/** Whether a part of an answer is an array or object to look into, rather than bytes, a stream or a response. */
export function isPlainData(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  return !ArrayBuffer.isView(value) && !(value instanceof EventEmitter) && !(value instanceof StreamableFile);
}
