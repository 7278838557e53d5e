import { Injectable } from '@nestjs/common';
import { Change, Events, UnitOfWork } from 'keelson/core';
import { RecordWriter } from '../../../resources/src/internal.js';
import { FlowHooks } from '../flows/flow-hooks.js';
import type { Edge, Flow, Row } from '../flows/flow.js';
import type { Authority } from '../rights/authority.js';
import { MoveLog } from './move-log.js';

/** A move that is allowed, on a record that is locked. */
export interface Decided extends Authority {
  readonly edge: Edge;
  readonly record: Row;
  readonly comment?: string;
  readonly input: Row;
  readonly step?: string;
  readonly complete: boolean;
  readonly imposed: boolean;
}

/** Carries a move out: guards, the write with its audit entry, the log, then effects. */
@Injectable()
export class Mover {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly events: Events,
    private readonly hooks: FlowHooks,
    private readonly writer: RecordWriter,
    private readonly log: MoveLog,
  ) {}

  async move(flow: Flow, { edge, ...decided }: Decided): Promise<Row> {
    const { record, comment, actor, onBehalfOf, step, complete } = decided;
    const { name } = edge.transition;
    const move = { ...decided, name, from: edge.from, to: edge.transition.to, changes: {} };
    await this.hooks.run('before', flow, move, name);

    const id = flow.idOf(record);
    const passage = { from: edge.from, to: complete ? move.to : edge.from, comment };
    const change = new Change<Row>(record, { ...move.changes, [flow.stateColumn.property]: passage.to });
    const transition = { name, ...passage, onBehalfOf: onBehalfOf?.name, pending: !complete || undefined };
    await this.unit.annotated({ kind: 'transition', action: name, transition }, () =>
      this.writer.write(flow.resource, [change]),
    );

    const written = change.after;
    const version = flow.versionOf(written);
    if (!complete) await this.log.carryApprovals(flow, id, flow.versionOf(record), version);
    await this.log.add(flow, [id], {
      ...passage,
      transition: name,
      actor,
      onBehalfOf,
      step,
      version,
      submits: flow.submits(edge),
      standsAt: complete ? undefined : version,
    });

    await this.hooks.run(complete ? 'after' : 'step', flow, { ...move, record: written }, name);
    if (complete)
      await this.events.publish({
        type: 'transitioned',
        resource: flow.resource.name,
        ids: [id],
        transition: name,
      });
    return written;
  }
}
