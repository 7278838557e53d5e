import type { Type } from '@nestjs/common';
import type { ChangeHandler, RecordChange } from 'keelson/audit';
import { Models, readKey, type Resource, Resources, UnitOfWork } from 'keelson/core';
import { loggedTable, Subscribe } from '../../../audit/src/internal.js';
import type { NewRun } from '../runs/run-log.js';
import { RunQueue } from '../runs/run-queue.js';
import { type ActiveTrigger, activeTriggers, IDS_PER_RUN, runOf } from './active-triggers.js';
import { isInFeed, isOwnResource, transitionsOf } from './event-sources.js';
import { fires } from './fires.js';
import { TRIGGER_CONSUMER, TriggerChains } from './trigger-chains.js';

/** Queues the runs of triggers. They commit with the feed's position, so each change fires a trigger once. */
@Subscribe((consumer: TriggerConsumer) => consumer.entities, {
  name: TRIGGER_CONSUMER,
  batchSize: IDS_PER_RUN,
})
export class TriggerConsumer implements ChangeHandler {
  /** By resource, the model that its entries name. */
  private readonly sources = new Map<Resource, string>();

  constructor(
    resources: Resources,
    models: Models,
    private readonly chains: TriggerChains,
    private readonly queue: RunQueue,
    private readonly unit: UnitOfWork,
  ) {
    for (const resource of resources.all.filter(isOwnResource)) {
      const table = resource.model.audited && loggedTable(resource.model, models);
      if (table) this.sources.set(resource, table.model.name);
    }
  }

  get entities(): Type[] {
    return [...this.sources.keys()].map(({ model }) => model.entity);
  }

  async onChange(changes: readonly RecordChange[]): Promise<void> {
    const triggers = await this.unit.query<ActiveTrigger>(activeTriggers());
    const fired = triggers.flatMap((trigger) => this.firings(trigger, changes));
    if (fired.length === 0) return;

    const chains = await this.chains.of(fired.map(({ first }) => first.requestId));
    const runs = fired.flatMap(({ trigger, first, what }) => {
      const chain = chains.get(first.requestId) ?? [];
      return chain.includes(trigger.id) ? [] : runOf(trigger, chain, what);
    });
    await this.queue.startMany(runs);
  }

  /** One for each request and transition, so a save makes one run, and an import one for each batch. */
  private firings(trigger: ActiveTrigger, changes: readonly RecordChange[]): Firing[] {
    const resource = [...this.sources.keys()].find(({ name }) => name === trigger.resource);
    if (!resource || !isInFeed(resource, trigger.event)) return [];
    const transitions = transitionsOf(resource);
    const groups = new Map<string, RecordChange[]>();
    for (const change of changes) {
      if (change.model !== this.sources.get(resource) || Number(change.id) <= Number(trigger.since)) continue;
      // What a transition writes to records of another kind is logged with its name too.
      const transition = transitions.includes(change.transition?.name ?? '') ? change.transition : undefined;
      if (!fires(trigger, { ...change, transition })) continue;
      const key = JSON.stringify([change.requestId, trigger.event === 'transitioned' && transition?.name]);
      if (!groups.get(key)?.push(change)) groups.set(key, [change]);
    }
    return [...groups.values()].map((group) => firingOf(trigger, resource, group));
  }
}

interface Firing {
  readonly trigger: ActiveTrigger;
  readonly first: RecordChange;
  readonly what: Pick<NewRun, 'event' | 'cause'>;
}

function firingOf(trigger: ActiveTrigger, { name, key }: Resource, changes: RecordChange[]): Firing {
  const first = changes[0] as RecordChange;
  const ids = [...new Set(changes.map(({ record }) => readKey(record, key) ?? record))];
  const transition = trigger.event === 'transitioned' ? first.transition?.name : undefined;
  const event = { type: trigger.event, resource: name, ids, transition };
  return {
    trigger,
    first,
    what: { event, cause: { entries: changes.map(({ id }) => id), fields: trigger.fields } },
  };
}
