import { isDeepStrictEqual } from 'node:util';
import { roundDays } from '../days/dates.js';
import type { LeaveFacts, Line, Posting } from './facts.js';
import { inForce, spend } from './spending.js';
import { postedPolicy } from './years.js';

/**
 * Returns what must be posted for the ledger to agree with the facts. Every entry but an adjustment comes from
 * here, which is why the order of events does not matter and why settling twice posts nothing.
 */
export function settle(facts: LeaveFacts): Posting[] {
  const slots = new Map<string, { line: Line; due: number; posted: number }>();
  const add = (line: Line, side: 'due' | 'posted'): void => {
    if (line.source === 'adjustment') return;
    const key = `${line.source} ${line.year} ${line.date} ${line.requestId ?? line.policyId ?? ''}`;
    if (!slots.has(key))
      slots.set(key, { line: side === 'due' ? line : { ...line, policy: null }, due: 0, posted: 0 });
    slots.get(key)![side] += line.days;
  };
  for (const line of spend(facts, inForce(facts)).lines) add(line, 'due');
  for (const entry of facts.entries) add(entry, 'posted');

  const postings: Posting[] = [];
  for (const { line, due, posted } of slots.values()) {
    const days = roundDays(due - posted);
    if (days === 0 && !hasNewRules(facts, line)) continue;
    const { source, year, date, requestId, policyId, policy } = line;
    postings.push({
      source,
      year,
      date,
      requestId,
      policyId,
      policy,
      days,
      reversal: days * roundDays(posted) < 0,
    });
  }
  return postings;
}

/** A renewed policy is posted even when the days stay the same, as it may move a deadline. */
function hasNewRules(facts: LeaveFacts, { source, year, policyId, policy }: Line): boolean {
  const posted = source === 'grant' && policy && policyId && postedPolicy(facts, policyId, year);
  return Boolean(posted) && !isDeepStrictEqual(posted, policy);
}
