import { byDate, NEVER, roundDays } from '../days/dates.js';

/** A date after which a grant keeps no more than `keep` days. */
export interface Deadline {
  /** The policy's date. */
  readonly date: string;
  /** The last day on which the days can be taken. Null if they are `kept`, or `date` has passed with no notice. */
  readonly lastDay: string | null;
  readonly keep: number;
  readonly noticed: boolean;
  /** Whether a long absence stops the days from lapsing. */
  readonly kept?: boolean;
}

/** One leave year's days. They can be taken from the start of that year. */
export interface Grant {
  readonly year: number;
  readonly days: number;
  readonly deadlines: readonly Deadline[];
}

export interface Demand {
  readonly requestId: string;
  readonly date: string;
  /** The leave year that the date is in. */
  readonly year: number;
  readonly days: number;
}

/** A demand, or part of one. Its `year` is that of the grant that pays for it. */
export type Charge = Demand;

export interface Lapse extends Deadline {
  readonly lastDay: string;
  readonly year: number;
  readonly days: number;
}

export interface Allocation {
  readonly charges: Charge[];
  /** What is left unspent at each deadline, whether that is past or still to come. */
  readonly lapses: Lapse[];
  /** The days that no valid grant covers. */
  readonly overdraft: number;
}

interface Purse {
  readonly grant: Grant;
  left: number;
}

/** Charges each day to the grant that is valid on it and expires first. `grants` come oldest first. */
export function allocate(grants: readonly Grant[], demands: readonly Demand[]): Allocation {
  const purses = coverDebts(grants.map((grant) => ({ grant, left: grant.days })));
  const byExpiry = purses.toSorted((a, b) => byDate(expiryOf(a.grant), expiryOf(b.grant)));
  const deadlines = purses
    .flatMap((purse) => purse.grant.deadlines.map((deadline) => ({ purse, deadline })))
    .flatMap(({ purse, deadline }) =>
      deadline.lastDay ? [{ purse, deadline, lastDay: deadline.lastDay }] : [],
    )
    .sort((a, b) => byDate(a.lastDay, b.lastDay));
  const charges: Charge[] = [];
  const lapses: Lapse[] = [];
  let overdraft = 0;

  const lapseBefore = (date: string): void => {
    for (let next = deadlines[0]; next && next.lastDay < date; next = deadlines[0]) {
      const { purse, deadline, lastDay } = next;
      const days = take(purse, purse.left - deadline.keep);
      if (days > 0) lapses.push({ ...deadline, lastDay, year: purse.grant.year, days });
      deadlines.shift();
    }
  };
  const charge = (demand: Demand, wanted: number, from: readonly Purse[]): number =>
    from.reduce((open, purse) => {
      const days = take(purse, open);
      if (days > 0) charges.push({ ...demand, year: purse.grant.year, days });
      return roundDays(open - days);
    }, wanted);

  for (const demand of demands.toSorted((a, b) => byDate(a.date, b.date))) {
    lapseBefore(demand.date);
    const { year } = demand;
    const valid = byExpiry.filter(({ grant }) => grant.year <= year);
    const uncovered = charge(demand, demand.days, valid);
    overdraft = roundDays(overdraft + uncovered);
    // An overdraft is borrowed from the coming years. Until they are granted, it leaves its own year below zero.
    const coming = purses.filter(({ grant }) => grant.year > year);
    const owed = charge(demand, uncovered, coming);
    if (owed > 0) charges.push({ ...demand, year, days: owed });
  }
  lapseBefore(NEVER);
  return { charges, lapses, overdraft };
}

function expiryOf({ deadlines }: Grant): string {
  const final = deadlines.find(({ keep }) => keep === 0);
  return final ? (final.lastDay ?? final.date) : NEVER;
}

function take(purse: Purse, wanted: number): number {
  const days = roundDays(Math.max(0, Math.min(purse.left, wanted)));
  purse.left = roundDays(purse.left - days);
  return days;
}

/** An adjustment or an opening balance can leave a year below zero. The nearest other years make up for it. */
function coverDebts(purses: Purse[]): Purse[] {
  purses.forEach((debtor, index) => {
    for (const lender of [...purses.slice(index + 1), ...purses.slice(0, index).reverse()])
      debtor.left = roundDays(debtor.left + take(lender, -debtor.left));
  });
  return purses;
}
