import { EventEmitter } from 'node:events';
import { StreamableFile } from '@nestjs/common';

const presented = new WeakSet<object>();

/** Marks a part of an answer as masked and logged already, which spares answer filters the walk through it. */
export function markPresented<Part extends object>(part: Part): Part {
  presented.add(part);
  return part;
}

/** Whether a part of an answer is an array or object to look into, rather than bytes, a stream or a response. */
export function isPlainData(value: unknown): value is object {
  if (typeof value !== 'object' || value === null || presented.has(value)) return false;
  return !ArrayBuffer.isView(value) && !(value instanceof EventEmitter) && !(value instanceof StreamableFile);
}
