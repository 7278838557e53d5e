import { Anchor, Badge, Box, Button, Checkbox, Group, Paper, Text, Title } from '@mantine/core';
import { IconAlertCircle, IconCircleCheck } from '@tabler/icons-react';
import { type ReactNode, useId, useRef, useState } from 'react';
import { Link } from 'react-router';
import type { ResourceMeta } from '#api/core';
import type { TransitionJson } from '#api/workflow';
import { Problem, resourceRoute, useFormat } from '#ui';
import { useMessages } from '../messages.js';
import { TransitionDialog } from '../transition-dialog.js';
import { needsForm, stateLabel, useResultText, useTakeTransition } from '../transitions.js';
import classes from '../workflow.module.css';
import { CardFacts } from './card-facts.js';
import { DueBadge } from './due-badge.js';
import type { Entry, Outcome } from './entries.js';
import { useInboxMessages } from './messages.js';

interface InboxCardProps {
  entry: Entry;
  resource: ResourceMeta;
  /** Missing for a card that cannot be approved along with others. */
  selected?: boolean;
  onSelect: (selected: boolean) => void;
  onOutcome: (outcome: Outcome) => void;
}

function OutcomeLine({ outcome: { ok, message } }: { outcome: Outcome }): ReactNode {
  const Icon = ok ? IconCircleCheck : IconAlertCircle;
  return (
    <Group gap={6} wrap="nowrap" c={ok ? 'green' : 'red'} fz="sm" fw={500} role={ok ? 'status' : 'alert'}>
      <Box component={Icon} size={18} flex="none" />
      {message}
    </Group>
  );
}

export function InboxCard({ entry, resource, selected, onSelect, onOutcome }: InboxCardProps): ReactNode {
  const { card, outcome, open } = entry;
  const { title, step, due, submitted, transitions } = card;
  const t = { ...useMessages(), ...useInboxMessages() };
  const format = useFormat();
  const resultText = useResultText();
  const titleId = useId();
  const answers = useRef<HTMLDivElement>(null);
  const [asking, setAsking] = useState<TransitionJson>();
  const action = useTakeTransition({ resource, record: card }, (state, taken) => {
    onOutcome({ ok: true, message: resultText(resource, taken, state) });
    // The pressed button goes away, and would take the keyboard's place on the page with it.
    requestAnimationFrame(() => answers.current?.focus({ preventScroll: true }));
  });

  function answer(transition: TransitionJson): void {
    action.reset();
    if (transition.role !== 'approval' || needsForm(transition)) return setAsking(transition);
    const onError = (error: Error): void => {
      const problem = error instanceof Problem ? error : undefined;
      // A guard may want an input that is seldom needed, such as the reason for an exception.
      if (problem?.status === 422 && transition.inputs.length > 0) setAsking(transition);
      else onOutcome({ ok: false, message: problem?.errors[0]?.message ?? error.message });
    };
    action.mutate({ transition }, { onError });
  }

  const absent = transitions.find(({ onBehalfOf }) => onBehalfOf)?.onBehalfOf;
  const origin = [resource.singular, submitted?.by, submitted && format.relative(submitted.at)];

  return (
    <Paper component="li" withBorder className={classes.card} data-selected={selected || undefined}>
      <Group gap="sm" align="flex-start" wrap="nowrap">
        {!due && (
          <Checkbox
            size="md"
            aria-label={t.select(title)}
            checked={selected ?? false}
            disabled={selected === undefined}
            onChange={(event) => onSelect(event.currentTarget.checked)}
          />
        )}
        <Box miw={0} flex={1}>
          <Group gap="2px 10px">
            <Title order={2} id={titleId}>
              <Anchor component={Link} to={resourceRoute(resource.name, card.id)} inherit>
                {title}
              </Anchor>
            </Title>
            {due ? (
              <DueBadge due={due} />
            ) : (
              <Badge color="gray">{step ?? stateLabel(resource, card.state)}</Badge>
            )}
          </Group>
          <Text size="sm" c="dimmed">
            {[...origin, absent && t.standingIn(absent)].filter(Boolean).join(' · ')}
          </Text>
        </Box>
      </Group>
      <CardFacts card={card} resource={resource} />
      {submitted?.comment && <blockquote className={classes.comment}>{submitted.comment}</blockquote>}
      {open && outcome && <OutcomeLine outcome={outcome} />}
      <div className={classes.answers} ref={answers} tabIndex={-1}>
        {!open && outcome && <OutcomeLine outcome={outcome} />}
        {open &&
          transitions.map((transition) => (
            <Button
              key={transition.name}
              variant={transition.role === 'approval' ? 'filled' : 'default'}
              aria-describedby={titleId}
              loading={action.isPending && action.variables.transition.name === transition.name}
              onClick={() => answer(transition)}
            >
              {transition.label}
            </Button>
          ))}
      </div>
      {asking && (
        <TransitionDialog
          resource={resource}
          id={card.id}
          title={title}
          transition={asking}
          action={action}
          onClose={() => setAsking(undefined)}
        />
      )}
    </Paper>
  );
}
