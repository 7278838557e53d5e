import { Injectable } from '@nestjs/common';
import { Problem, Problems, ResourceGate, UnitOfWork } from 'keelson/core';
import type { DecisionJson, OutcomeJson } from '../api.js';
import { Flows } from '../flows/flows.js';
import { Decisions } from '../moves/decisions.js';
import { readComment } from '../moves/move-request.js';

/** Takes many decisions, each in a unit of work of its own: one that fails is logged and leaves the rest alone. */
@Injectable()
export class BulkDecisions {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly gate: ResourceGate,
    private readonly problems: Problems,
    private readonly flows: Flows,
    private readonly decisions: Decisions,
  ) {}

  async take(decisions: readonly DecisionJson[], given?: string | null): Promise<OutcomeJson[]> {
    const comment = readComment(given);
    const { locale, requestId } = this.unit.call;
    await this.unit.checkpoint();
    const outcomes: OutcomeJson[] = [];
    for (const decision of decisions) {
      const { resource, id } = decision;
      try {
        outcomes.push({ resource, id, ok: true, ...(await this.takeOne(decision, comment)) });
      } catch (error) {
        outcomes.push({ resource, id, ok: false, problem: this.problems.answer(error, locale, requestId) });
      }
    }
    return outcomes;
  }

  private async takeOne(
    { resource, id, transition, version }: DecisionJson,
    comment?: string,
  ): Promise<{ state: string; complete: boolean }> {
    const flow = this.flows.named(resource);
    if (!flow) throw Problem.notFound();
    const target = { model: flow.model, record: String(id) };
    return this.unit.run(
      { ...this.unit.call, target, facts: { action: flow.actionOf(transition) } },
      async () => {
        this.gate.enter(flow.resource, 'read');
        const { record, complete } = await this.decisions.take(flow, id, transition, { comment, version });
        return { state: flow.stateOf(record), complete };
      },
    );
  }
}
