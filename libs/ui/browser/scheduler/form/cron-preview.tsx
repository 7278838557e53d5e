import { Alert, Paper } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { CronPreviewJson } from '#api/scheduler';
import { Facts, fieldErrors, useApi, useFormat } from '#ui';
import { useMessages } from '../messages.js';
import { Cron } from '../parts.js';
import { utcOffset } from '../utc-offset.js';

const TIME: Intl.DateTimeFormatOptions = {
  weekday: 'short',
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
};

/** The server works the times out, with the code that will fire them. */
export function CronPreview({ cron: typed, timeZone }: { cron: string; timeZone: string }): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const [cron] = useDebouncedValue(typed, 250);
  const isComplete = cron.trim().split(/\s+/).length === t.boxes.length;
  const { data, error } = useApi<CronPreviewJson>('_keelson/scheduler/preview', {
    query: { cron, timeZone },
    enabled: isComplete,
    keepPrevious: true,
  });

  if (!isComplete) return null;
  if (error) return <Alert color="yellow">{Object.values(fieldErrors(error))[0] ?? error.message}</Alert>;
  if (!data) return null;
  return (
    <Paper withBorder p="sm" role="status">
      <Facts
        items={[
          { label: t.storedAs, value: <Cron cron={data.cron} timeZone={data.timeZone} /> },
          { label: t.inWords, value: data.words },
          {
            label: t.nextTimes(utcOffset()),
            value: data.times.map((time) => <div key={time}>{format.instant(time, TIME)}</div>),
          },
        ]}
      />
    </Paper>
  );
}
