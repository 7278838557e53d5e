import { Injectable } from '@nestjs/common';
import { type DirectoryUser, type RecordId, sql, UnitOfWork } from 'keelson/core';
import { ROW } from '../../core/src/internal.js';
import type { AnyWorkflow, EntityOf, InputOf, TransitionOf } from './definition/workflow.js';
import { Flows } from './flows/flows.js';
import { Decisions } from './moves/decisions.js';
import type { MoveRequest } from './moves/move-request.js';
import { Approvers } from './rights/approvers.js';
import { Progress } from './rights/progress.js';

/** Moves records from code, in the current unit of work. */
@Injectable()
export class Workflows {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly flows: Flows,
    private readonly decisions: Decisions,
    private readonly approversOf: Approvers,
  ) {}

  /** Takes a transition as the current actor, with all that its route checks. It returns the record as written. */
  async take<Flow extends AnyWorkflow, Name extends TransitionOf<Flow>>(
    flow: Flow,
    id: RecordId,
    name: Name,
    request: MoveRequest<InputOf<Flow, Name>> = {},
  ): Promise<EntityOf<Flow>> {
    return (await this.decisions.take(this.flows.of(flow), id, name, request)).record;
  }

  /**
   * Takes any transition on the app's authority: no permission, scope, approver or step is asked for. The state,
   * guards and effects still apply, and the current actor is logged.
   */
  impose<Flow extends AnyWorkflow, Name extends TransitionOf<Flow>>(
    flow: Flow,
    id: RecordId,
    name: Name,
    request: MoveRequest<InputOf<Flow, Name>> = {},
  ): Promise<EntityOf<Flow>> {
    return this.decisions.impose(this.flows.of(flow), id, name, request);
  }

  /**
   * Like `impose` for many records, of which one that cannot move fails them all. Guards see a batch as it was
   * before any of it moved.
   */
  imposeAll<Flow extends AnyWorkflow, Name extends TransitionOf<Flow>>(
    flow: Flow,
    ids: readonly RecordId[],
    name: Name,
    request: Omit<MoveRequest<InputOf<Flow, Name>>, 'version'> = {},
  ): Promise<void> {
    return this.decisions.imposeAll(this.flows.of(flow), ids, name, request);
  }

  /**
   * The users in whose inbox the record is now, delegates included. It tries everyone who holds an approval's
   * permission; where those are many, name the likely ones with `among`.
   */
  approvers(
    flow: AnyWorkflow,
    id: RecordId,
    { among }: { among?: readonly DirectoryUser[] } = {},
  ): Promise<DirectoryUser[]> {
    return this.approversOf.of(this.flows.of(flow), id, among);
  }

  /** Every record that waits for an approval, and when it last moved: null if it never did. For reminders. */
  waitingSince(workflow: AnyWorkflow): Promise<{ id: RecordId; since: Date | null }[]> {
    const flow = this.flows.of(workflow);
    const { resource, approvals } = flow;
    const { deletedAt } = resource.model;
    return this.unit.read(sql`
      SELECT ${resource.id()} AS id, (SELECT max(move.at) ${new Progress(flow).moves()}) AS since
      FROM ${resource.from()}
      WHERE ${flow.state(ROW)} = ANY(${approvals.map(({ from }) => from)})
        AND ${deletedAt ? sql`${sql.identifier(ROW, deletedAt.name)} IS NULL` : true}
      ORDER BY since NULLS FIRST, id`);
  }
}
