import { Injectable } from '@nestjs/common';
import {
  Contributes,
  prepared,
  type RecordEvent,
  RecordListener,
  Resources,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { RunQueue } from '../runs/run-queue.js';
import { type ActiveTrigger, activeTriggers, IDS_PER_RUN, runOf } from './active-triggers.js';
import { isInFeed, isOwnResource } from './event-sources.js';
import { TriggerChains } from './trigger-chains.js';

/** Fires triggers on events that leave no audit entry, and so never reach the feed. It runs in their transaction. */
@Injectable()
@Contributes(RecordListener)
export class TriggerListener implements RecordListener {
  constructor(
    private readonly resources: Resources,
    private readonly chains: TriggerChains,
    private readonly queue: RunQueue,
    private readonly unit: UnitOfWork,
  ) {}

  async onRecordEvent(event: RecordEvent): Promise<void> {
    const resource = this.resources.all.find(({ name }) => name === event.resource);
    if (!resource || !isOwnResource(resource) || isInFeed(resource, event.type)) return;
    const matching = sql`resource = ${event.resource} AND event = ${event.type}
      AND (transition IS NULL OR transition = ${event.transition})`;
    const triggers = await this.unit.query<ActiveTrigger>(prepared(activeTriggers(matching)));
    if (triggers.length === 0) return;

    const [chain = []] = (await this.chains.of([this.unit.call.requestId])).values();
    const unfired = triggers.filter(({ id }) => !chain.includes(id));
    for (let from = 0; from < event.ids.length; from += IDS_PER_RUN) {
      const ids = event.ids.slice(from, from + IDS_PER_RUN);
      await this.queue.startMany(
        unfired.map((trigger) => runOf(trigger, chain, { event: { ...event, ids } })),
      );
    }
  }
}
