import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import type { Cause } from '../api.js';
import { compact, type Policy } from '../policies/policy.js';
import type { LeaveFacts, Posting } from './facts.js';
import { FactsReader } from './facts-reader.js';
import { settle } from './settlement.js';
import { leaveYearsOf } from './years.js';

export interface SettleOptions {
  /** Gives these years the policies as they stand now. */
  readonly renew?: { readonly policyIds: readonly string[]; readonly from: 'this_year' | 'next_year' };
}

export interface Settlement {
  /** As it was before the postings. */
  readonly facts: LeaveFacts;
  readonly postings: readonly Posting[];
}

/** The only writer of the ledger. */
@Injectable()
export class Ledger {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
  ) {}

  /** Locks these people and posts whatever their ledgers lack. */
  async settle(employeeIds: readonly string[], cause: Cause): Promise<void> {
    await this.reader.lock(employeeIds);
    await this.settleLocked([...(await this.reader.all(employeeIds)).values()], cause);
  }

  /** The same, for facts that were read under the lock. */
  async settleLocked(
    people: readonly LeaveFacts[],
    cause: Cause,
    { renew }: SettleOptions = {},
  ): Promise<Settlement[]> {
    const settlements = people.map((facts) => {
      if (!renew) return { facts, postings: settle(facts) };
      const fromYear = leaveYearsOf(facts).of(facts.today) + (renew.from === 'next_year' ? 1 : 0);
      return { facts, postings: settle({ ...facts, renewal: { policyIds: renew.policyIds, fromYear } }) };
    });
    await this.post(settlements, cause);
    return settlements;
  }

  /** Appends the entries in one statement. */
  async post(settlements: readonly Settlement[], cause: Cause): Promise<void> {
    const rows = settlements.flatMap(({ facts, postings }) =>
      postings.map((posting) => ({ facts, posting })),
    );
    if (rows.length === 0) return;
    // A staff import repeats a few policies thousands of times, so each is sent once and named by its position.
    const policies = [...new Set(rows.flatMap(({ posting }) => posting.policy ?? []))];
    const positions = new Map<Policy | null | undefined, number>(
      policies.map((each, index) => [each, index]),
    );
    const column = (read: (posting: Posting, facts: LeaveFacts) => unknown): unknown[] =>
      rows.map(({ facts, posting }) => read(posting, facts) ?? null);
    await this.unit.query(sql`
      INSERT INTO leave_entry
        (employee_id, kind, reverses, year, date, days, request_id, policy_id, type_code, terms, reason, posted_on, cause, posted_by)
      SELECT employee_id, CASE WHEN reversal THEN 'reversal' ELSE source END, CASE WHEN reversal THEN source END,
        year, date, days, request_id, policy_id, type_code, ${JSON.stringify(policies.map(compact))}::jsonb -> terms, reason, today,
        ${cause}, ${this.unit.actor.id}
      FROM unnest(
        ${column((_, facts) => facts.employeeId)}::uuid[],
        ${column((_, facts) => facts.today)}::date[],
        ${column((posting) => posting.source)}::text[],
        ${column((posting) => posting.reversal)}::boolean[],
        ${column((posting) => posting.year)}::integer[],
        ${column((posting) => posting.date)}::date[],
        ${column((posting) => posting.days)}::double precision[],
        ${column((posting) => posting.requestId)}::uuid[],
        ${column((posting) => posting.policyId)}::uuid[],
        ${column((posting) => posting.type)}::text[],
        ${column((posting) => positions.get(posting.policy))}::integer[],
        ${column((posting) => posting.reason)}::text[]
      ) AS posting (employee_id, today, source, reversal, year, date, days, request_id, policy_id, type_code, terms, reason)`);
  }
}
