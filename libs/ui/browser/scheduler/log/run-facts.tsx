import type { ReactNode } from 'react';
import type { ResourceMeta } from '#api/core';
import type { ScriptRunJson } from '#api/scheduler';
import { useFormat } from '#ui';
import { choiceLabel } from '../kinds.js';
import { LinkTo } from '../parts.js';

export interface RunProps {
  /** The resource of the run log. */
  runs: ResourceMeta;
  run: ScriptRunJson;
}

export function RunTime({ at }: { at: string }): ReactNode {
  return useFormat().instant(at, { dateStyle: 'medium', timeStyle: 'medium' });
}

export function Duration({ ms }: { ms: number | null }): ReactNode {
  const { number } = useFormat();
  if (ms === null) return '—';
  return ms < 1000 ? `${number(ms)} ms` : `${number((ms / 1000).toFixed(1))} s`;
}

export function StartedBy({ runs, run }: RunProps): ReactNode {
  if (run.schedule) return <LinkTo kind="schedules" {...run.schedule} />;
  return run.trigger ? <LinkTo kind="triggers" {...run.trigger} /> : choiceLabel(runs, 'source', run.source);
}

/** The scheduler's own reasons are in the viewer's language; a task's message is as it was thrown. */
export function errorOf({ runs, run }: RunProps): string | null {
  return run.reason ? choiceLabel(runs, 'reason', run.reason) : run.error;
}
