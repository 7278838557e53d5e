import { Injectable } from '@nestjs/common';
import {
  Clock,
  type ListJson,
  Problem,
  ResourceGate,
  Resources,
  type Sql,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { Company } from '../../crm/company.entity.js';
import { Deal } from '../../crm/deals/deal.entity.js';
import type { FigureJson, Layout, ReportJson, RowJson, SourceJson } from '../api.js';
import { knownRows } from '../known-rows.js';
import { eachMonth, monthCount, MOST_MONTHS, yearBefore } from '../months.js';
import { pageOf, type Paging } from '../paging.js';

export interface PipelineQuestion {
  readonly by: 'stage' | 'month';
  /** Deals that were won or lost before this day are left out. */
  readonly from?: string;
  readonly currency?: string;
}

const open = ['lead', 'proposal', 'needs_review', 'approved'];
const stages = [...open, 'won', 'lost'];

/** The stages that each figure covers. All but `deals` add up amounts. */
export const stagesOf: Record<string, string[]> = {
  open,
  amount: stages,
  deals: stages,
  ...Object.fromEntries(stages.map((stage) => [stage, [stage]])),
};

const headline = ['open', 'won', 'lost'];
const layouts: Record<PipelineQuestion['by'], Layout> = {
  stage: { headline, charts: [['amount'], ['deals']], columns: ['amount', 'deals'] },
  month: { headline, charts: [stages], columns: [...stages, 'deals'] },
};

const groupKeys = {
  stage: sql`deal.stage::text`,
  month: sql`coalesce(to_char(deal.close_date::timestamp, 'YYYY-MM'), '')`,
};
const amount = sql`(deal.net_amount->>'amount')::numeric`;
const currencyOf = sql`deal.net_amount->>'currency'`;

/** Deals by stage, or by the month of their close date. Currencies are never added together. */
@Injectable()
export class PipelineReport {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly gate: ResourceGate,
    private readonly translator: Translator,
    private readonly clock: Clock,
  ) {}

  async report(question: PipelineQuestion): Promise<ReportJson> {
    const { by } = question;
    const { from, currency, currencies, counted } = await this.select(question);
    const layout = layouts[by];
    const names = [...new Set([...layout.headline, ...layout.columns])];
    const valuesOver = (deals: Sql): Sql =>
      sql`json_build_object(${sql.join(names.map((name) => sql`${name}::text, ${figureOver(name, deals)}`))})`;
    const groups = await this.unit.read<{
      key: string | null;
      values: RowJson['values'];
      none: RowJson['values'];
    }>(sql`
      SELECT ${groupKeys[by]} AS key, ${valuesOver(sql`true`)} AS values, ${valuesOver(sql`false`)} AS none
      FROM deal WHERE ${counted} GROUP BY ROLLUP (1) ORDER BY 1`);
    // The rollup's own row is there even when there is no deal.
    const { values: totals, none } = groups.pop() as (typeof groups)[number];
    const valuesByKey = new Map(groups.map(({ key, values }) => [key ?? '', values]));
    const keys = by === 'stage' ? stages : withoutGaps([...valuesByKey.keys()]);

    return {
      title: this.say('report.pipeline'),
      total: totals.open ?? null,
      from,
      by,
      currency,
      figures: names.map((name) => this.describe(name)),
      rows: keys.map((key) => ({
        key: `${by}:${key}`,
        label:
          by === 'stage' ? this.say(`choice.Deal.stage.${key}`) : key || this.say('report.no_close_date'),
        month: (by === 'month' && key) || undefined,
        values: valuesByKey.get(key) ?? none,
      })),
      totals,
      notes: [this.say('report.counted.deals')],
      layout,
      choices: { currencies },
    };
  }

  async sources(
    asked: PipelineQuestion & Paging & { figure: string; group?: string },
  ): Promise<ListJson<SourceJson>> {
    const { by, figure, group, limit, cursor } = asked;
    if (group?.startsWith(`${by}:`) === false) throw Problem.invalid({ field: 'group', code: 'not_a_row' });
    const { counted } = await this.select(asked);
    const [deals, companies] = [this.resources.of(Deal), this.resources.of(Company)];
    const { actor, locale } = this.unit.call;
    const language = this.translator.languageOf(locale);
    const rows = await this.unit.read<SourceJson>(sql`
      SELECT ${deals.name}::text AS resource, deal.id, ${deals.label(language, 'deal')} AS label,
        coalesce(${companies.label(language, 'company')}, '') AS detail, deal.close_date AS date, ${amount}::text AS amount
      FROM deal LEFT JOIN company ON company.id = deal.company_id AND ${knownRows(companies, actor, 'company', [])}
      WHERE ${counted} AND deal.stage::text = ANY(${stagesOf[figure]})
        AND ${sql.and(!group || sql`${groupKeys[by]} = ${group.slice(by.length + 1)}`)}
      ORDER BY ${amount} DESC, deal.id OFFSET ${cursor} LIMIT ${limit + 1}`);
    return pageOf(rows, asked);
  }

  /** Without a currency, the report is in the one that most deals have. */
  private async select(
    question: PipelineQuestion,
  ): Promise<{ from: string; currency?: string; currencies: string[]; counted: Sql }> {
    const deals = this.resources.of(Deal);
    this.gate.enter(deals, 'read');
    const { from = yearBefore(this.clock.today(this.unit.call.timeZone)) } = question;
    const inPeriod = sql.and(
      knownRows(deals, this.unit.actor, 'deal', ['stage', 'netAmount', 'closeDate', 'company']),
      deals.notErased('deal'),
      sql`deal.stage::text = ANY(${open}) OR (deal.close_date < ${from}) IS NOT TRUE`,
    );
    const used = await this.unit.read<{ code: string }>(
      sql`SELECT ${currencyOf} AS code FROM deal WHERE ${inPeriod} GROUP BY 1 ORDER BY count(*) DESC, 1`,
    );
    const currencies = used.map(({ code }) => code);
    const { currency = currencies[0] } = question;
    return { from, currency, currencies, counted: sql.and(inPeriod, sql`${currencyOf} = ${currency}`) };
  }

  private describe(name: string): FigureJson {
    const isStage = stages.includes(name);
    const label = this.say(isStage ? `choice.Deal.stage.${name}` : `report.figure.${name}`);
    const definition = this.say(`report.definition.${open.includes(name) ? 'stage' : name}`);
    return { name, label, definition, unit: name === 'deals' ? 'count' : 'money' };
  }

  private say(key: string): string {
    return this.translator.translate(this.unit.call.locale, key);
  }
}

function figureOver(name: string, deals: Sql): Sql {
  const filter = sql`FILTER (WHERE ${deals} AND deal.stage::text = ANY(${stagesOf[name]}))`;
  return name === 'deals' ? sql`count(*) ${filter}` : sql`coalesce(sum(${amount}) ${filter}, 0)::text`;
}

/** Adds the months without a deal, unless a stray date would make them too many. Deals without a date come last. */
function withoutGaps(keys: readonly string[]): string[] {
  const months = keys.filter(Boolean);
  const [first, last] = [months[0], months.at(-1)];
  const filled = first && last && monthCount(first, last) <= MOST_MONTHS ? eachMonth(first, last) : months;
  return keys.includes('') ? [...filled, ''] : filled;
}
