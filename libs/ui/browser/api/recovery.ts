import { useEffect, useEffectEvent } from 'react';
import type { Problem } from './problem.js';

/** Mends the cause of a problem, usually by asking the user. Resolving to true sends the call again. */
export type Recovery = (problem: Problem) => Promise<boolean>;

const recoveries = new Map<string, Recovery>();
const underWay = new Map<string, Promise<boolean>>();

/** Handles every problem with this code while the calling component is mounted. */
export function useRecovery(code: string, recovery: Recovery): void {
  const latest = useEffectEvent(recovery);
  useEffect(() => {
    recoveries.set(code, (problem) => latest(problem));
    return () => {
      recoveries.delete(code);
      underWay.delete(code);
    };
  }, [code]);
}

/** Calls that fail together share one recovery, so the user is asked once. */
export function recover(problem: Problem): Promise<boolean> {
  const { code } = problem;
  const recovery = recoveries.get(code);
  if (!recovery) return Promise.resolve(false);

  const attempt = underWay.get(code) ?? recovery(problem).finally(() => underWay.delete(code));
  underWay.set(code, attempt);
  return attempt;
}
