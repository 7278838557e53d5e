import { Anchor, Code, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RecordId, ResourceMeta } from '#api/core';
import type { RunResult } from '#api/scheduler';
import { StatusBadge, useResource } from '#ui';
import { choiceLabel, type Kind, type Runnable, schedulerRoute, useScheduler } from './kinds.js';
import { useMessages } from './messages.js';

interface LinkToProps {
  kind: Kind;
  id: RecordId;
  label: string;
  /** Underlines it, so that it stands out from the words around it. */
  inText?: boolean;
}

export function LinkTo({ kind, id, label, inText }: LinkToProps): ReactNode {
  return (
    <Anchor component={Link} to={schedulerRoute(kind, id)} inherit underline={inText ? 'always' : 'hover'}>
      {label}
    </Anchor>
  );
}

export function Result({ result }: { result: RunResult | null }): ReactNode {
  const runs = useResource('script-runs');
  if (!result || !runs) return '—';
  return <StatusBadge status={result}>{choiceLabel(runs, 'result', result)}</StatusBadge>;
}

export function Status({ record: { enabled, offReason } }: { record: Runnable }): ReactNode {
  const t = useMessages();
  if (enabled) return <StatusBadge status="active">{t.on}</StatusBadge>;
  return (
    <StatusBadge status={offReason ? 'failed' : 'disabled'}>{offReason ? t.stopped : t.off}</StatusBadge>
  );
}

export function Cron({ cron, timeZone }: { cron: string; timeZone: string }): ReactNode {
  return (
    <>
      <Code style={{ whiteSpace: 'nowrap' }}>{cron}</Code>{' '}
      <Text span inherit c="dimmed">
        {timeZone}
      </Text>
    </>
  );
}

export function TaskName({ task }: { task: string }): ReactNode {
  return useScheduler().data?.tasks.find(({ name }) => name === task)?.label ?? task;
}

/** The tasks of a script's steps, in order. */
export function TaskNames({ record }: { record: Runnable }): ReactNode {
  const tasks = useScheduler().data?.tasks ?? [];
  return [record, ...record.then]
    .map(({ task }) => tasks.find(({ name }) => name === task)?.label ?? task)
    .join(' → ');
}

export function TriggerEvent({ resource, record }: { resource: ResourceMeta; record: Runnable }): ReactNode {
  const source = useScheduler().data?.eventSources.find(({ value }) => value === record.resource);
  const transition = source?.transitions.find(({ value }) => value === record.transition);
  const event = transition?.label ?? record.transition ?? choiceLabel(resource, 'event', record.event);
  const fields = record.fields?.map(
    (name) => source?.fields.find(({ value }) => value === name)?.label ?? name,
  );
  return `${source?.label ?? record.resource}: ${event}${fields ? ` (${fields.join(', ')})` : ''}`;
}
