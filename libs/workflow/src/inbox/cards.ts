import { Injectable } from '@nestjs/common';
import { Extensions, type RecordJson, Records, sql, Translator, UnitOfWork } from 'keelson/core';
import type { CardFact, InboxCardJson } from '../api.js';
import { FlowHooks } from '../flows/flow-hooks.js';
import type { Flow, Row } from '../flows/flow.js';
import { Labels } from '../flows/labels.js';
import { FlowRecords } from '../flows/flow-records.js';
import { MoveLog } from '../moves/move-log.js';
import { Offers } from '../offers/offers.js';
import { assess, currentStep } from '../rights/assess.js';
import { Authorities } from '../rights/authorities.js';

/** Builds one workflow's inbox cards, with the same number of queries for any number of them. */
@Injectable()
export class Cards {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly extensions: Extensions,
    private readonly translator: Translator,
    private readonly authorities: Authorities,
    private readonly records: FlowRecords,
    private readonly log: MoveLog,
    private readonly hooks: FlowHooks,
    private readonly offers: Offers,
    private readonly labels: Labels,
  ) {}

  async of(flow: Flow, ids: readonly string[]): Promise<InboxCardJson[]> {
    const { resource } = flow;
    const { asksReason, reauth } = resource.declaration;
    // The inbox is no way round a resource's gate: such a card only names its record.
    const open = !asksReason && !reauth?.includes('read');
    // Read first, so that a card's version is never newer than anything that it shows.
    const records = await this.records.find(flow, ids);
    const decisions = flow.edges.filter(({ approval }) => approval);
    const assessed = await assess(this.unit, flow, ids, decisions, await this.authorities.ofCaller());
    const submissions = await this.log.submissions(flow, ids);
    const shown = open ? await this.extensions.optional(Records)?.getMany(resource, ids) : undefined;
    const titles = shown ?? (await this.titles(flow, ids));
    const commented = open ? await this.records.fullyVisible(flow, ids) : [];
    const facts = open ? await this.facts(flow, records) : [];

    return records.flatMap((record, index) => {
      const id = flow.idOf(record);
      const isIt = (other: { id: unknown }): boolean => String(other.id) === String(id);
      const assessments = assessed.get(String(id)) ?? [];
      const approval = assessments.find(
        ({ edge, verdict }) => edge.role === 'approval' && verdict === 'allowed',
      );
      if (!approval) return [];
      const step = currentStep(approval);
      const { task } = approval.edge.transition;
      const submission = submissions.find((move) => move.record === String(id));
      return {
        resource: resource.name,
        id,
        version: flow.versionOf(record),
        title: titles.find(isIt)?._label ?? String(id),
        state: flow.stateOf(record),
        step: step && this.labels.step(flow, step),
        due: task && (record[task.due] as string),
        submitted: submission && {
          at: submission.at.toISOString(),
          by: submission.by,
          comment: (commented.includes(String(id)) && submission.comment) || undefined,
        },
        record: shown?.find(isIt),
        facts: facts[index] ?? [],
        transitions: this.offers.transitions(flow, assessments),
      };
    });
  }

  private async facts(flow: Flow, records: Row[]): Promise<CardFact[][]> {
    const sources = (await this.hooks.run('cards', flow, records)) as CardFact[][][];
    return records.map((_, index) =>
      sources
        .flatMap((source) => source[index] ?? [])
        .map((fact) => ({ ...fact, label: this.labels.text(fact.label) })),
    );
  }

  private titles({ resource }: Flow, ids: readonly string[]): Promise<Pick<RecordJson, 'id' | '_label'>[]> {
    const label = resource.label(this.translator.languageOf(this.unit.call.locale));
    return this.unit.read(
      sql`SELECT ${resource.id()} AS id, ${label} AS _label FROM ${resource.from()} WHERE ${resource.id()} = ANY(${ids})`,
    );
  }
}
