import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import type { Cause } from '../api.js';
import { yearOf } from '../days/dates.js';
import type { Terms } from '../policies/terms.js';
import type { Account, Posting } from './account.js';
import { Accounts } from './accounts.js';
import { settle } from './settlement.js';

export interface SettleOptions {
  /** Grants the years up to this one early. */
  readonly through?: number;
  /** Gives these years the policy as it stands now. */
  readonly renew?: 'this_year_on' | 'next_year_on';
}

export interface Settlement {
  /** As it was before the postings. */
  readonly account: Account;
  readonly postings: readonly Posting[];
}

/** The only writer of the ledger. */
@Injectable()
export class Ledger {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly accounts: Accounts,
  ) {}

  /** Locks these people and posts whatever their ledgers lack. */
  async settle(
    employeeIds: readonly string[],
    cause: Cause,
    options: SettleOptions = {},
  ): Promise<Settlement[]> {
    if (employeeIds.length === 0) return [];
    await this.accounts.lock(employeeIds);
    const settlements = [...(await this.accounts.all(employeeIds)).values()].map((account) => {
      const renewFrom = options.renew && yearOf(account.today) + (options.renew === 'next_year_on' ? 1 : 0);
      return { account, postings: settle(account, { through: options.through, renewFrom }) };
    });
    await this.post(settlements, cause);
    return settlements;
  }

  /** Appends the entries in one statement. */
  async post(settlements: readonly Settlement[], cause: Cause): Promise<void> {
    const rows = settlements.flatMap(({ account, postings }) =>
      postings.map((posting) => ({ account, posting })),
    );
    if (rows.length === 0) return;
    // A staff import repeats a few terms thousands of times, so each is sent once and named by its position.
    const terms = [...new Set(rows.flatMap(({ posting }) => posting.terms ?? []))];
    const positions = new Map<Terms | null | undefined, number>(terms.map((each, index) => [each, index]));
    const column = (read: (posting: Posting, account: Account) => unknown): unknown[] =>
      rows.map(({ account, posting }) => read(posting, account) ?? null);
    await this.unit.query(sql`
      INSERT INTO leave_entry
        (employee_id, kind, reverses, year, date, days, request_id, terms, reason, posted_on, cause, posted_by)
      SELECT employee_id, CASE WHEN reversal THEN 'reversal' ELSE source END, CASE WHEN reversal THEN source END,
        year, date, days, request_id, ${JSON.stringify(terms)}::jsonb -> terms, reason, today,
        ${cause}, ${this.unit.actor.id}
      FROM unnest(
        ${column((_, account) => account.employeeId)}::uuid[],
        ${column((_, account) => account.today)}::date[],
        ${column((posting) => posting.source)}::text[],
        ${column((posting) => posting.reversal)}::boolean[],
        ${column((posting) => posting.year)}::integer[],
        ${column((posting) => posting.date)}::date[],
        ${column((posting) => posting.days)}::double precision[],
        ${column((posting) => posting.requestId)}::uuid[],
        ${column((posting) => positions.get(posting.terms))}::integer[],
        ${column((posting) => posting.reason)}::text[]
      ) AS posting (employee_id, today, source, reversal, year, date, days, request_id, terms, reason)`);
  }
}
