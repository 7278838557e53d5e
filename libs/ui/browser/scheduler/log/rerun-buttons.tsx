import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, ErrorAlert, recordPath, useAction, usePermission } from '#ui';
import { useMessages } from '../messages.js';
import type { RunProps } from './run-facts.js';

export function RerunButtons({ runs, run, onSent }: RunProps & { onSent: () => void }): ReactNode {
  const t = useMessages();
  const mayRun = usePermission('script.run');
  const rerun = useAction(
    (how: 'retry' | 'send-again') => api.post(`${recordPath(runs, run.id)}/${how}`, {}),
    {
      success: t.runQueued,
      inlineError: true,
      onSuccess: (_, how) => how === 'send-again' && onSent(),
    },
  );
  const hasStopped = run.result === 'failed' || run.result === 'skipped';
  const canSend = run.trigger !== null && (hasStopped || run.result === 'succeeded');
  if (!mayRun || !(hasStopped || canSend)) return null;

  const stoppedAt = run.steps.findIndex(({ result }) => result !== 'succeeded');
  return (
    <>
      <ErrorAlert error={rerun.error} />
      <Group gap="xs">
        {hasStopped && (
          <Button disabled={rerun.isPending} onClick={() => rerun.mutate('retry')}>
            {stoppedAt > 0 ? t.retryFrom(stoppedAt + 1) : t.retry}
          </Button>
        )}
        {canSend && (
          <Button variant="default" disabled={rerun.isPending} onClick={() => rerun.mutate('send-again')}>
            {t.sendAgain}
          </Button>
        )}
      </Group>
    </>
  );
}
