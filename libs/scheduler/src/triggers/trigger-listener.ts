import { Injectable } from '@nestjs/common';
import { Contributes, prepared, type RecordEvent, RecordListener, sql, UnitOfWork } from 'keelson/core';
import { RunQueue } from '../runs/run-queue.js';
import { triggerChains } from './trigger-chain.js';
import type { Trigger } from './trigger.entity.js';

const IDS_PER_RUN = 1000;

/** Queues the runs of triggers in the transaction of the change, so they start only if it commits. */
@Injectable()
@Contributes(RecordListener)
export class TriggerListener implements RecordListener {
  constructor(
    private readonly queue: RunQueue,
    private readonly unit: UnitOfWork,
  ) {}

  async onRecordEvent(event: RecordEvent): Promise<void> {
    if (event.type === 'deleted') return;
    const chain = triggerChains.get(this.unit.call) ?? [];
    // The lock keeps a trigger that is being deleted from failing the change.
    const triggers = await this.unit.query<Pick<Trigger, 'id' | 'scriptId' | 'runAsId' | 'runAs'>>(
      prepared(sql`
        SELECT id, script_id AS "scriptId", run_as_id AS "runAsId", run_as AS "runAs" FROM keelson_triggers
        WHERE enabled AND resource = ${event.resource} AND event = ${event.type}
          AND (transition IS NULL OR transition = ${event.transition}) AND id <> ALL(${chain})
        FOR KEY SHARE`),
    );
    for (const { id, ...trigger } of triggers) {
      for (let from = 0; from < event.ids.length; from += IDS_PER_RUN) {
        await this.queue.start({
          ...trigger,
          source: 'trigger',
          triggerId: id,
          triggerChain: [...chain, id],
          event: { ...event, ids: event.ids.slice(from, from + IDS_PER_RUN) },
        });
      }
    }
  }
}
