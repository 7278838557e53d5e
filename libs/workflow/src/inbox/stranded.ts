import { Injectable } from '@nestjs/common';
import { Directory, Extensions, type RecordId, sql, Translator, UnitOfWork } from 'keelson/core';
import { ROW } from '../../../core/src/internal.js';
import type { StrandedJson } from '../api.js';
import type { Flow } from '../flows/flow.js';
import { Flows } from '../flows/flows.js';
import { Approvers } from '../rights/approvers.js';

/** Lets its holder list the records in their scope that wait for an approval which nobody can give. */
export const OVERSEE_WORKFLOWS = 'workflow.oversee';

const MAX_PER_WORKFLOW = 200;

/** Finds the records that wait for an approval and are in nobody's inbox. */
@Injectable()
export class Stranded {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly extensions: Extensions,
    private readonly translator: Translator,
    private readonly flows: Flows,
    private readonly approvers: Approvers,
  ) {}

  async list(): Promise<StrandedJson[]> {
    if (!this.extensions.optional(Directory)) return [];
    const found: StrandedJson[] = [];
    for (const flow of this.flows.all)
      if (flow.resource.allows(this.unit.actor, 'read')) found.push(...(await this.of(flow)));
    return found;
  }

  private async of(flow: Flow): Promise<StrandedJson[]> {
    const { resource } = flow;
    // Anyone can own a task, so every user would have to be tried.
    const approvals = flow.approvals.filter(({ transition }) => !transition.task);
    if (approvals.length === 0) return [];
    const waiting = await this.unit.query<{ id: string }>(sql`
      SELECT ${resource.id()}::text AS id FROM ${resource.from()}
      WHERE ${flow.state(ROW)} = ANY(${approvals.map(({ from }) => from)}) AND ${resource.scope(this.unit.actor)}`);
    if (waiting.length === 0) return [];
    const ids = await this.approvers.withoutAny(
      flow,
      waiting.map(({ id }) => id),
    );
    const label = resource.label(this.translator.languageOf(this.unit.call.locale));
    const rows = await this.unit.query<{ id: RecordId; title: string; state: string }>(sql`
      SELECT ${resource.id()} AS id, ${label} AS title, ${flow.state(ROW)} AS state FROM ${resource.from()}
      WHERE ${resource.id()} = ANY(${ids}) ORDER BY title, id LIMIT ${MAX_PER_WORKFLOW}`);
    return rows.map((row) => ({ resource: resource.name, ...row }));
  }
}
