import { Code } from '@mantine/core';
import type { ReactNode } from 'react';
import type { JobTypeJson, RunState } from '#api/jobs';
import { StatusBadge, useFormat, useLocale } from '#ui';
import { useMessages } from './messages.js';

export const REFRESH_MS = 5000;

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** Writes a length of time in its largest unit: "45 seconds", "1.5 hours". */
export function useDuration(): (seconds: number) => string {
  const locale = useLocale();
  return (seconds) => {
    const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? ['second', 1];
    const style = { style: 'unit', unit, unitDisplay: 'long', maximumFractionDigits: 1 } as const;
    return new Intl.NumberFormat(locale, style).format(seconds / length);
  };
}

export function State({ state }: { state: RunState | JobTypeJson['state'] }): ReactNode {
  return <StatusBadge status={state}>{useMessages().states[state]}</StatusBadge>;
}

/** To the second, since most runs start and end within a minute. */
export function Moment({ at }: { at: string | null }): ReactNode {
  const format = useFormat();
  if (!at) return '—';
  return <time dateTime={at}>{format.instant(at, { dateStyle: 'medium', timeStyle: 'medium' })}</time>;
}

export function ErrorCode({ code }: { code: string | null }): ReactNode {
  return code ? <Code>{code}</Code> : '—';
}
