import { Anchor, Code, Modal, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ResourceMeta } from '#api/core';
import type { ScriptRunJson } from '#api/scheduler';
import { Facts, Loaded, recordPath, useApi } from '#ui';
import { fieldLabel, type Kind, schedulerRoute } from '../kinds.js';
import { useMessages } from '../messages.js';
import { LinkTo, Result } from '../parts.js';
import { useUserName } from '../user-name.js';
import { RerunButtons } from './rerun-buttons.js';
import { Duration, errorOf, type RunProps, RunTime, StartedBy } from './run-facts.js';
import { RunSteps } from './run-steps.js';

function RunFacts({ runs, run }: RunProps): ReactNode {
  const nameOf = useUserName();
  const error = errorOf({ runs, run });
  const values: Record<string, ReactNode> = {
    at: <RunTime at={run.at} />,
    result: <Result result={run.result} />,
    script: <LinkTo kind="scripts" {...run.script} />,
    source: <StartedBy runs={runs} run={run} />,
    ...(run.dueAt && { dueAt: <RunTime at={run.dueAt} /> }),
    ...(run.result === 'queued' && run.continuesAt && { continuesAt: <RunTime at={run.continuesAt} /> }),
    runAs: nameOf(run.runAs),
    ...(run.steps.length < 2 && { statusCode: run.statusCode, attempts: run.attempts }),
    durationMs: <Duration ms={run.durationMs} />,
    requestId: run.requestId && <Code>{run.requestId}</Code>,
    ...(error && { error }),
  };
  const items = Object.entries(values).map(([name, value]) => ({
    label: fieldLabel(runs, name),
    value,
    wide: name === 'requestId' || name === 'error',
  }));
  return <Facts items={items} />;
}

interface RunDialogProps {
  kind: Kind;
  runs: ResourceMeta;
  id: string;
  onClose: () => void;
}

export function RunDialog({ kind, runs, id, onClose }: RunDialogProps): ReactNode {
  const t = useMessages();
  const query = useApi<ScriptRunJson>(recordPath(runs, id));
  return (
    <Modal opened title={t.run} size="lg" onClose={onClose}>
      <Loaded query={query}>
        {(run) => (
          <Stack>
            <RunFacts runs={runs} run={run} />
            {run.steps.length > 1 && <RunSteps run={run} label={fieldLabel(runs, 'steps')} />}
            <RerunButtons runs={runs} run={run} onSent={onClose} />
            {kind !== 'scripts' && (
              <Anchor
                component={Link}
                size="sm"
                to={`${schedulerRoute('scripts', run.script.id)}?run=${run.id}`}
              >
                {t.sameRun}
              </Anchor>
            )}
          </Stack>
        )}
      </Loaded>
    </Modal>
  );
}
