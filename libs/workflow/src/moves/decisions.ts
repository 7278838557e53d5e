import { Injectable } from '@nestjs/common';
import { Problem, type RecordId, UnitOfWork } from 'keelson/core';
import { inBatches, ROWS_PER_STATEMENT } from '../../../core/src/internal.js';
import { RecordLocks } from '../../../resources/src/internal.js';
import type { Flow, Row } from '../flows/flow.js';
import { Labels } from '../flows/labels.js';
import { assess, currentStep } from '../rights/assess.js';
import { Progress } from '../rights/progress.js';
import { isPermitted, verdicts } from '../rights/rights.js';
import { Authorities } from '../rights/authorities.js';
import { FlowRecords } from '../flows/flow-records.js';
import { MoveLog } from './move-log.js';
import { closedInputs, type MoveRequest, readComment, readInput } from './move-request.js';
import { Mover } from './mover.js';

export interface Outcome {
  readonly record: Row;
  /** False while further steps must follow. */
  readonly complete: boolean;
}

/** Decides on the locked row whether a transition may be taken, so that of many at once exactly one wins. */
@Injectable()
export class Decisions {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly authorities: Authorities,
    private readonly records: FlowRecords,
    private readonly locks: RecordLocks,
    private readonly log: MoveLog,
    private readonly labels: Labels,
    private readonly mover: Mover,
  ) {}

  async take(flow: Flow, id: RecordId, name: string, request: MoveRequest): Promise<Outcome> {
    const edges = flow.edges.filter(({ transition }) => transition.name === name && !transition.system);
    if (edges.length === 0) throw new Problem(404, 'no_such_transition');
    const authorities = await this.authorities.ofCaller();
    if (!edges.some((edge) => authorities.some((authority) => isPermitted(edge, authority))))
      throw Problem.forbidden();
    const comment = readComment(request.comment);

    await this.records.inScope(flow, id);
    // Whoever waited for the lock must be told that the record has moved, even if it left their scope.
    const record = await this.locks.oneUnscoped(flow.resource, id);
    const [assessments = []] = (
      await assess(this.unit, flow, [flow.idOf(record)], edges, authorities)
    ).values();
    const [best] = assessments.toSorted((a, b) => verdicts.indexOf(a.verdict) - verdicts.indexOf(b.verdict));
    if (!best?.authority || best.verdict === 'not_yours') throw Problem.forbidden();
    await this.requireVersion(flow, record, request.version);
    if (best.verdict === 'moved') throw await this.movedOn(flow, record);
    if (best.verdict !== 'allowed') throw new Problem(best.verdict === 'not_now' ? 409 : 403, best.verdict);

    const { edge, authority, openSteps } = best;
    if (edge.transition.comment === 'required' && !comment)
      throw Problem.invalid({ field: 'comment', code: 'required' });
    const input = readInput(edge.transition, request.input);
    if (closedInputs(edge.transition, authority.actor).some((closed) => closed in Object(request.input)))
      throw Problem.forbidden();

    const complete = edge.role !== 'approval' || openSteps.length <= 1;
    const decided = {
      ...authority,
      edge,
      comment,
      input,
      step: currentStep(best),
      complete,
      imposed: false,
    };
    const [moved] = await this.mover.move(flow, [record], decided);
    return { record: moved!, complete };
  }

  async impose(flow: Flow, id: RecordId, name: string, request: MoveRequest): Promise<Row> {
    const record = await this.locks.oneUnscoped(flow.resource, id);
    await this.requireVersion(flow, record, request.version);
    const [moved] = await this.imposeOnLocked(flow, [record], name, request);
    return moved!;
  }

  async imposeAll(flow: Flow, ids: readonly RecordId[], name: string, request: MoveRequest): Promise<void> {
    for await (const batch of inBatches([...new Set(ids)].sort(), ROWS_PER_STATEMENT))
      await this.imposeOnLocked(flow, await this.locks.allUnscoped(flow.resource, batch), name, request);
  }

  private async imposeOnLocked(
    flow: Flow,
    records: readonly Row[],
    name: string,
    request: MoveRequest,
  ): Promise<Row[]> {
    const edges = flow.edges.filter(({ transition }) => transition.name === name);
    const misplaced = records.find((record) => !edges.some(({ from }) => from === flow.stateOf(record)));
    if (misplaced) throw await this.movedOn(flow, misplaced);

    const moved: Row[] = [];
    for (const edge of edges) {
      const moving = records.filter((record) => flow.stateOf(record) === edge.from);
      if (moving.length === 0) continue;
      const [ids, condition] = [
        moving.map((record) => flow.idOf(record)),
        new Progress(flow).holds(edge.transition),
      ];
      if (condition !== true && (await this.records.find(flow, ids, condition)).length < ids.length)
        throw new Problem(409, 'not_now');
      const details = {
        comment: readComment(request.comment),
        input: readInput(edge.transition, request.input),
      };
      const decided = { ...details, actor: this.unit.actor, edge, complete: true, imposed: true };
      moved.push(...(await this.mover.move(flow, moving, decided)));
    }
    return moved;
  }

  private async requireVersion(flow: Flow, record: Row, seen: number | undefined): Promise<void> {
    const version = flow.versionOf(record);
    if (seen === undefined || version === undefined || seen === version) return;
    const [last] = await this.log.history(flow, flow.idOf(record), 1);
    throw (last?.version ?? 0) > seen ? await this.movedOn(flow, record) : Problem.versionConflict(version);
  }

  private async movedOn(flow: Flow, record: Row): Promise<Problem> {
    const [last] = await this.log.history(flow, flow.idOf(record), 1);
    const state = flow.stateOf(record);
    const code = !last ? 'wrong_state' : last.standsAt === null ? 'already_moved' : 'already_approved';
    const params = { by: last?.by ?? '', state: this.labels.state(flow, state) };
    return new Problem(409, code, params, {
      members: { state, version: flow.versionOf(record), movedBy: last?.userName, movedAt: last?.at },
    });
  }
}
