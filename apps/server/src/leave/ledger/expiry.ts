import { addDays, later } from '../days/dates.js';
import type { Account, Notice } from './account.js';
import { grantLines, grantsOf } from './grants.js';
import { spend } from './settlement.js';

/** How long before a deadline people are told. */
export const NOTICE_DAYS = 60;
/** The least time between a notice and the last day, however late the notice is. */
export const GRACE_DAYS = 14;

/** The notices to give today: for each near or passed deadline at which the person stands to lose days. */
export function noticesDue(account: Account): (Notice & { days: number })[] {
  const { today, endDate } = account;
  if (endDate !== null && endDate < today) return [];
  const horizon = addDays(today, NOTICE_DAYS);
  const candidates = grantsOf(account, grantLines(account)).flatMap(({ year, deadlines }) =>
    deadlines
      .filter(({ noticed, date }) => !noticed && date <= horizon)
      .map(({ date }) => ({ year, deadline: date, lastDay: later(date, addDays(today, GRACE_DAYS)) })),
  );
  if (candidates.length === 0) return [];

  const inForce = account.absences.filter(({ pending }) => !pending);
  const { lapses, overdraft } = spend({ ...account, notices: [...account.notices, ...candidates] }, inForce);
  // Leave that was approved while overdue days still counted is never turned into an overdraft.
  if (overdraft > spend(account, inForce).overdraft) return [];
  return candidates.flatMap((notice) => {
    const lapse = lapses.find(({ year, date }) => year === notice.year && date === notice.deadline);
    return lapse ? [{ ...notice, days: lapse.days }] : [];
  });
}
