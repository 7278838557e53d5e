import { Injectable } from '@nestjs/common';
import { Change, Events, UnitOfWork } from 'keelson/core';
import { RecordWriter } from '../../../resources/src/internal.js';
import { FlowHooks } from '../flows/flow-hooks.js';
import type { Edge, Flow, Row } from '../flows/flow.js';
import type { Authority } from '../rights/authority.js';
import { MoveLog } from './move-log.js';

/** A move that is allowed. */
export interface Decided extends Authority {
  readonly edge: Edge;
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

  /** The records are locked. However many they are, the same few statements move them. Returns them as written. */
  async move(flow: Flow, records: readonly Row[], { edge, ...decided }: Decided): Promise<Row[]> {
    const { comment, actor, onBehalfOf, step, complete } = decided;
    const { name } = edge.transition;
    const moves = records.map((record) => ({
      ...decided,
      record,
      name,
      from: edge.from,
      to: edge.transition.to,
      changes: {},
    }));
    for (const move of moves) await this.hooks.run('before', flow, move, name);

    const passage = { from: edge.from, to: complete ? edge.transition.to : edge.from, comment };
    const changes = moves.map(
      (move) => new Change<Row>(move.record, { ...move.changes, [flow.stateColumn.property]: passage.to }),
    );
    const transition = { name, ...passage, onBehalfOf: onBehalfOf?.name, pending: !complete || undefined };
    await this.unit.annotated({ kind: 'transition', action: name, transition }, () =>
      this.writer.write(flow.resource, changes),
    );

    const written = changes.map(({ after }) => after);
    const moved = written.map((record) => ({ id: flow.idOf(record), version: flow.versionOf(record) }));
    if (!complete)
      for (const [index, { id, version }] of moved.entries())
        await this.log.carryApprovals(flow, id, flow.versionOf(records[index]!), version);
    await this.log.add(flow, moved, {
      ...passage,
      transition: name,
      actor,
      onBehalfOf,
      step,
      submits: flow.submits(edge),
      pending: !complete,
    });

    for (const [index, move] of moves.entries())
      await this.hooks.run(complete ? 'after' : 'step', flow, { ...move, record: written[index] }, name);
    if (complete)
      await this.events.publish({
        type: 'transitioned',
        resource: flow.resource.name,
        ids: moved.map(({ id }) => id),
        transition: name,
      });
    return written;
  }
}
