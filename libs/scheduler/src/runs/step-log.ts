import type { StepRunJson } from '../api.js';
import type { Step } from '../scripts/steps.js';
import type { ScriptRun } from './script-run.entity.js';

type Progress = Pick<ScriptRun, 'steps' | 'step'>;

/** Whether the steps that a run has reached are still those of its script. */
export function fitsScript({ steps, step }: Progress, script: readonly Step[]): boolean {
  return steps.slice(0, step + 1).every(({ task }, index) => task === script[index]?.task);
}

/** The log of a run's steps, with the script's as they are now for those that it has not reached. */
export function planned({ steps, step }: Progress, script: readonly Step[]): StepRunJson[] {
  return script.map(({ task }, index) => (index <= step && steps[index]) || { task, result: 'pending' });
}

export function withStep(
  steps: readonly StepRunJson[],
  index: number,
  facts: Partial<StepRunJson>,
): StepRunJson[] {
  return steps.map((step, at) => (at === index ? { ...step, ...facts } : step));
}

/** The log of a run that has ended. What it did not finish is skipped, unless that is the step which failed. */
export function ended({ steps, step }: Progress, hasFailed: boolean): StepRunJson[] {
  return steps.map((each, index) => {
    if (each.result === 'succeeded') return each;
    return { ...each, result: hasFailed && index === step ? 'failed' : 'skipped' };
  });
}
