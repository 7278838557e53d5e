import { dateOf, type FactChange, type Facts, isEmployedSince, kindOf, type Update } from './facts.js';

interface Comparison {
  readonly handedOver: Facts;
  /** The dated facts up to the month's last day, and the name and IBAN of today. */
  readonly dated: Facts;
  readonly undated: Facts;
  readonly firstDay: string;
  /** Whether the month before is closed. If not, payroll is taken to know all that came earlier. */
  readonly followsOn: boolean;
}

/** What a month's hand-over has to say about one person. */
export function nextUpdate({ handedOver, dated, undated, firstDay, followsOn }: Comparison): Update {
  const differing = (facts: Facts): FactChange[] =>
    [...facts].filter(([key, value]) => handedOver.get(key) !== value);
  const gone = [...handedOver.keys()].filter((key) => dateOf(key) && !dated.has(key));
  const all = [...differing(dated), ...gone.map((key): FactChange => [key, null])];
  const isNews = ([key]: FactChange): boolean => followsOn || (dateOf(key) ?? '') >= firstDay;
  const [known, changes] = [all.filter((change) => !isNews(change)), all.filter(isNews)];

  // An office's payroll has no use for the new account of someone who has left it, until it owes them something.
  if (changes.length === 0 && !isEmployedSince(dated, firstDay)) return { known, changes };
  const isStarter = changes.some(([key]) => kindOf(key) === 'starter');
  (followsOn || isStarter ? changes : known).push(...differing(undated));
  return { known, changes };
}
