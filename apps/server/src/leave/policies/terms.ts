/** A policy as it stood when a year was granted. The ledger keeps a copy, so later edits cannot reach back. */
export interface Terms {
  readonly policy: string | null;
  readonly daysPerYear: number;
  readonly serviceSteps: readonly ServiceStep[];
  readonly prorateStarters: boolean;
  readonly prorateLeavers: boolean;
  readonly proratePartTime: boolean;
  /** How many days survive the end of the year; all of them when null. */
  readonly carryOverLimit: number | null;
  /** The last day of the next year on which they can be taken, as `03-31`; they keep when null. */
  readonly carryOverUntil: string | null;
}

export interface ServiceStep {
  readonly years: number;
  readonly days: number;
}

/** For someone to whom no policy applies. */
export const noTerms: Terms = {
  policy: null,
  daysPerYear: 0,
  serviceSteps: [],
  prorateStarters: true,
  prorateLeavers: true,
  proratePartTime: true,
  carryOverLimit: null,
  carryOverUntil: null,
};

/** Reads `5: 20; 15: 26`, or answers nothing if the text is not of that form. */
export function parseServiceSteps(text: string): ServiceStep[] | undefined {
  const steps: ServiceStep[] = [];
  for (const part of text.split(';').filter((each) => each.trim() !== '')) {
    const [, years, days] = /^\s*(\d{1,2})\s*:\s*(\d{1,3}(?:[.,][05])?)\s*$/.exec(part) ?? [];
    if (!years || !days) return undefined;
    const step = { years: Number(years), days: Number(days.replace(',', '.')) };
    if (step.days > 366 || steps.some((other) => other.years === step.years)) return undefined;
    steps.push(step);
  }
  return steps.sort((a, b) => a.years - b.years);
}
