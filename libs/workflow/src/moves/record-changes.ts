import { Injectable } from '@nestjs/common';
import {
  type Change,
  Contributes,
  type RecordEvent,
  RecordListener,
  type RecordRules,
  RulesFor,
  UnitOfWork,
} from 'keelson/core';
import type { Flow } from '../flows/flow.js';
import { Flows } from '../flows/flows.js';
import type { Decisions } from './decisions.js';
import { MoveLog } from './move-log.js';

/** Keeps the log of moves in step with records that come and go. */
@Injectable()
@Contributes(RecordListener)
export class RecordLifetimes implements RecordListener {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly flows: Flows,
    private readonly log: MoveLog,
  ) {}

  async onRecordEvent({ type, resource, ids }: RecordEvent): Promise<void> {
    const flow = this.flows.named(resource);
    if (!flow) return;
    const [first = ''] = flow.workflow.states;
    // Where a new record waits for approval at once, whoever creates it submits it.
    if (type === 'created' && flow.waitsIn(first))
      await this.log.add(
        flow,
        ids.map((id) => ({ id })),
        {
          actor: this.unit.actor,
          transition: 'create',
          from: first,
          to: first,
          submits: true,
        },
      );
    if (type === 'deleted' && !flow.resource.model.deletedAt) await this.log.forget(flow, ids);
  }
}

/** The rules that take a workflow's `onChangeOf` transitions, if it has any. */
export function changeRules(flow: Flow, decisions: Decisions): RecordRules[] {
  const watching = flow.edges.filter(({ transition }) => transition.onChangeOf);

  @RulesFor(flow.resource.model.entity)
  class TransitionsOnChange implements RecordRules {
    async saved(changes: readonly Change[]): Promise<void> {
      for (const change of changes) {
        const { before } = change;
        const edge = watching.find(
          ({ from, transition: { onChangeOf = [] } }) =>
            before && flow.stateOf(before) === from && change.touches(...onChangeOf),
        );
        if (edge)
          change.saved = await decisions.impose(flow, flow.idOf(change.after), edge.transition.name, {});
      }
    }
  }
  return watching.length > 0 ? [new TransitionsOnChange()] : [];
}
