import { Paper, Progress, Text } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import type { ProgressJson } from '#api/core';
import { observeProgress } from '../api/follow-progress.js';
import { useFormat } from '../language/format.js';
import { useMessages } from './messages.js';
import classes from './parts.module.css';

/** A bar for each call that takes some seconds, whichever screen made it. */
export function SlowCalls(): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const [calls, setCalls] = useState<ReadonlyMap<string, ProgressJson>>(new Map());
  useEffect(
    () =>
      observeProgress((key, progress) =>
        setCalls((known) => {
          if (progress) return new Map(known).set(key, progress);
          return known.has(key) ? new Map([...known].filter(([other]) => other !== key)) : known;
        }),
      ),
    [],
  );

  return (
    <div className={classes.slowCalls}>
      {[...calls].map(([key, { done, total }]) => (
        <Paper key={key} withBorder shadow="md" p="sm">
          <Text size="sm" mb={6}>
            {t.working}: {format.number(done)} / {format.number(total)}
          </Text>
          <Progress aria-label={t.working} value={Math.round((100 * done) / total)} animated />
        </Paper>
      ))}
    </div>
  );
}
