import { Injectable } from '@nestjs/common';
import { type ListJson, type Sql, sql, UnitOfWork } from 'keelson/core';
import { addDays, totalDays } from '../leave/days/dates.js';
import type { LeaveFacts } from '../leave/ledger/facts.js';
import { FactsReader } from '../leave/ledger/facts-reader.js';
import { inForce, spend } from '../leave/ledger/spending.js';
import type { Paging } from '../reports/paging.js';
import type { WatchedJson } from './api.js';

const DAYS_AHEAD = 120;
const BATCH = 25;
/** How many candidates beyond a page's length may turn out to lose nothing, before the page ends short. */
const SPARE = 200;

type Candidate = Pick<WatchedJson, 'id' | 'label' | 'office'>;

/**
 * Who stands to lose days. SQL picks and orders the candidates among everyone, and the ledger's own rules then give
 * the numbers for one page of them, so the card agrees with each person's balance.
 */
@Injectable()
export class ExpiringDays {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
  ) {}

  /** @param people a condition on the employee `person` */
  async page(people: Sql, today: string, { limit, cursor }: Paging): Promise<ListJson<WatchedJson>> {
    const horizon = addDays(today, DAYS_AHEAD);
    const candidates = await this.unit.query<Candidate>(
      sql`${candidatesAmong(people, today, horizon)} OFFSET ${cursor} LIMIT ${limit + SPARE}`,
    );
    const items: WatchedJson[] = [];
    const ending = (next?: number): ListJson<WatchedJson> => {
      return { items, nextCursor: next === undefined ? null : String(cursor + next), ignored: [] };
    };
    for (let start = 0; start < candidates.length; start += BATCH) {
      const batch = candidates.slice(start, start + BATCH);
      const factsById = await this.reader.all(batch.map(({ id }) => id));
      for (const [index, person] of batch.entries()) {
        const facts = factsById.get(person.id);
        const loss = facts && nextLoss(facts, horizon);
        if (!loss) continue;
        if (items.length === limit) return ending(start + index);
        items.push({ ...person, ...loss });
      }
    }
    return ending(candidates.length === limit + SPARE ? candidates.length : undefined);
  }
}

function nextLoss(facts: LeaveFacts, horizon: string): { date: string; days: number } | undefined {
  const coming = spend(facts, inForce(facts)).lapses.filter(
    ({ lastDay }) => lastDay >= facts.today && lastDay <= horizon,
  );
  const [date] = coming.map(({ lastDay }) => lastDay).sort();
  return date ? { date, days: totalDays(coming.filter(({ lastDay }) => lastDay === date)) } : undefined;
}

/**
 * People with days left from a year that has a deadline ahead. A deadline under a policy that the person has since
 * left is found by its notice. Dates are compared as text, since a policy's day need not exist in every year.
 */
function candidatesAmong(people: Sql, today: string, horizon: string): Sql {
  const starts = sql`CASE WHEN year_from_anniversary THEN to_char(person.hire_date::timestamp, 'MM-DD') ELSE year_starts_on END`;
  return sql`
    SELECT person.id, person.name AS label, office.name AS office
    FROM employee person JOIN office ON office.id = person.office_id
    LEFT JOIN leave_policy policy ON policy.id = coalesce(person.policy_id, office.policy_id),
    LATERAL (
      SELECT year, sum(days) AS days FROM leave_entry WHERE employee_id = person.id AND type_code IS NULL
      GROUP BY year HAVING sum(days) > 0.001) unspent,
    LATERAL (
      SELECT (unspent.year + 1 + (carry_over_until < ${starts})::integer) || '-' || carry_over_until AS day, 0 AS kept
      UNION ALL SELECT (unspent.year + 1) || '-' || ${starts}, carry_over_limit WHERE unspent.days > carry_over_limit
      UNION ALL SELECT to_char(last_day::timestamp, 'YYYY-MM-DD'), 0 FROM (
        SELECT employee_id, year, last_day FROM expiry_notice
        UNION ALL SELECT employee_id, year, last_day FROM leave_deadline) given
      WHERE employee_id = person.id AND year = unspent.year) deadline
    WHERE ${people} AND (person.end_date < ${today}) IS NOT TRUE
      AND deadline.day COLLATE "C" BETWEEN ${addDays(today, -1)} AND ${addDays(horizon, 1)}
    GROUP BY person.id, office.name
    ORDER BY min(deadline.day COLLATE "C"), max(unspent.days - deadline.kept) DESC, person.id`;
}
