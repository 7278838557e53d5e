import { Injectable } from '@nestjs/common';
import type { RecordId } from '../api.js';
import { ExtensionPoint } from './extension-point.js';
import { Extensions } from './extensions.js';

/** Something that happened to records through a form, the API, an import or a workflow. */
export interface RecordEvent {
  readonly type: 'created' | 'changed' | 'deleted' | 'transitioned';
  readonly resource: string;
  readonly ids: readonly RecordId[];
  readonly transition?: string;
}

/** Listeners run inside the unit of work, so what they write or queue commits with the change. */
export interface RecordListener {
  onRecordEvent(event: RecordEvent): Promise<void> | void;
}
export const RecordListener = new ExtensionPoint<RecordListener>('RecordListener');

@Injectable()
export class Events {
  constructor(private readonly extensions: Extensions) {}

  async publish(event: RecordEvent): Promise<void> {
    if (event.ids.length === 0) return;
    for (const listener of this.extensions.all(RecordListener)) await listener.onRecordEvent(event);
  }
}
