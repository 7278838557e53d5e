import { Text, ThemeIcon } from '@mantine/core';
import { IconCheck, IconClock, IconPoint } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { MoveJson, StepJson } from '#api/workflow';
import { useFormat } from '#ui';
import { useMessages } from './messages.js';
import classes from './workflow.module.css';

const LOOKS = {
  approved: { color: 'green', Icon: IconCheck },
  current: { color: 'yellow', Icon: IconClock },
  later: { color: 'gray', Icon: IconPoint },
};

export function Steps({ steps }: { steps: StepJson[] }): ReactNode {
  const t = useMessages();
  return (
    <ol className={classes.steps} aria-label={t.steps}>
      {steps.map(({ name, label, status, by = '' }) => {
        const { color, Icon } = LOOKS[status];
        return (
          <li key={name} aria-current={status === 'current' ? 'step' : undefined}>
            <ThemeIcon variant="light" color={color} radius="xl" size={30}>
              <Icon size={17} />
            </ThemeIcon>
            <div>
              <Text size="sm" fw={500}>
                {label}
              </Text>
              <Text size="xs" c="dimmed">
                {status === 'approved' ? t.approvedBy(by) : t[status]}
              </Text>
            </div>
          </li>
        );
      })}
    </ol>
  );
}

function Move({ move: { label, step, by, onBehalfOf, at, comment } }: { move: MoveJson }): ReactNode {
  const t = useMessages();
  return (
    <div>
      <Text size="sm">
        <Text span inherit fw={500}>
          {step ? `${label} (${step})` : label}
        </Text>
        <Text span inherit c="dimmed">
          {` · ${onBehalfOf ? t.byFor(by, onBehalfOf) : by} · ${useFormat().instant(at)}`}
        </Text>
      </Text>
      {comment && <blockquote className={classes.comment}>{comment}</blockquote>}
    </div>
  );
}

/** The last move is always in view, as its comment is often why the user came. */
export function History({ moves: [last, ...earlier] }: { moves: MoveJson[] }): ReactNode {
  const t = useMessages();
  return (
    <div className={classes.history}>
      {last && <Move move={last} />}
      {earlier.length > 0 && (
        <details>
          <summary>{t.earlier(earlier.length)}</summary>
          <div className={classes.history}>
            {earlier.map((move) => (
              <Move key={move.id} move={move} />
            ))}
          </div>
        </details>
      )}
    </div>
  );
}
