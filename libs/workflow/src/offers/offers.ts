import { Injectable } from '@nestjs/common';
import { type RecordId, UnitOfWork } from 'keelson/core';
import { inputFields } from '../../../resources/src/internal.js';
import type { MoveJson, StepJson, TransitionJson, WorkflowJson } from '../api.js';
import type { Flow, Row } from '../flows/flow.js';
import { Labels } from '../flows/labels.js';
import { FlowRecords } from '../flows/flow-records.js';
import { type LoggedMove, MoveLog } from '../moves/move-log.js';
import { closedInputs } from '../moves/move-request.js';
import { assess, type Assessment, currentStep } from '../rights/assess.js';
import { Authorities } from '../rights/authorities.js';

const HISTORY_LENGTH = 100;

/** Tells the caller what they can do with a record, and how it got where it is. */
@Injectable()
export class Offers {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly authorities: Authorities,
    private readonly records: FlowRecords,
    private readonly log: MoveLog,
    private readonly labels: Labels,
  ) {}

  async forRecord(flow: Flow, given: RecordId): Promise<WorkflowJson> {
    const authorities = await this.authorities.ofCaller();
    const record = await this.records.inScope(flow, given);
    const id = flow.idOf(record);
    const edges = flow.edges.filter(({ from }) => from === flow.stateOf(record));
    const [assessments = []] = (await assess(this.unit, flow, [id], edges, authorities)).values();
    const offered = { version: flow.versionOf(record), transitions: this.transitions(flow, assessments) };
    if ((await this.records.fullyVisible(flow, [id])).length === 0)
      return { ...offered, steps: [], history: [] };

    const moves = await this.log.history(flow, id, HISTORY_LENGTH);
    const approval = assessments.find(({ edge }) => edge.role === 'approval');
    return {
      ...offered,
      steps: approval ? this.steps(flow, record, approval, moves) : [],
      history: moves.map((move) => this.describe(flow, move)),
    };
  }

  /** Those that are allowed, in the order of their declaration. */
  transitions(flow: Flow, assessments: readonly Assessment[]): TransitionJson[] {
    const words = {
      label: (name: string) => this.labels.input(flow, name),
      choice: (name: string, value: string) => this.labels.choice(name, value),
    };
    return assessments
      .filter(({ verdict }) => verdict === 'allowed')
      .map(({ edge: { transition, from, role, approval }, authority }) => {
        const { name, to, input, comment = 'optional' } = transition;
        const closed = closedInputs(transition, this.unit.actor);
        return {
          name,
          label: this.labels.transition(flow, name, from),
          to,
          // Setting a task aside turns nobody down.
          role: role === 'refusal' && approval?.task ? 'action' : role,
          comment,
          inputs: input ? inputFields(input, words).filter((field) => !closed.includes(field.name)) : [],
          onBehalfOf: authority?.onBehalfOf?.displayName,
        };
      });
  }

  private steps(flow: Flow, record: Row, approval: Assessment, moves: LoggedMove[]): StepJson[] {
    const { name: transition, steps = [] } = approval.edge.transition;
    const standing = moves.filter(
      (move) => move.transition === transition && move.standsAt === flow.versionOf(record),
    );
    return steps.flatMap(({ name }): StepJson[] => {
      const step = { name, label: this.labels.step(flow, name) };
      const given = standing.find((move) => move.step === name);
      if (name === currentStep(approval)) return [{ ...step, status: 'current' }];
      if (given) return [{ ...step, status: 'approved', by: given.by }];
      return approval.openSteps.includes(name) ? [{ ...step, status: 'later' }] : [];
    });
  }

  private describe(flow: Flow, { id, at, transition, from, to, by, ...move }: LoggedMove): MoveJson {
    return {
      id,
      at: at.toISOString(),
      transition,
      label: this.labels.transition(flow, transition, from),
      step: move.step ? this.labels.step(flow, move.step) : undefined,
      from,
      to,
      by,
      onBehalfOf: move.onBehalfOf ?? undefined,
      comment: move.comment ?? undefined,
    };
  }
}
