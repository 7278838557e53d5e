import { Button, Group, Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { InboxCardJson, OutcomeJson, TransitionJson } from '#api/workflow';
import { api, notify, useAction, useCommonMessages, useMeta } from '#ui';
import { needsForm, useResultText } from '../transitions.js';
import classes from '../workflow.module.css';
import type { Outcome } from './entries.js';
import { useInboxMessages } from './messages.js';

/** The server's limit for one call. */
const BATCH = 200;

/** The approval that a card takes along with others: one that asks for nothing. Approving all completes no task. */
export function plainApproval({ transitions, due }: InboxCardJson): TransitionJson | undefined {
  if (due) return undefined;
  const approvals = transitions.filter(({ role }) => role === 'approval');
  return approvals.length === 1 ? approvals.find((approval) => !needsForm(approval)) : undefined;
}

interface BulkApprovalProps {
  cards: InboxCardJson[];
  onOutcome: (card: InboxCardJson, outcome: Outcome) => void;
  onClear: () => void;
}

export function BulkApproval({ cards, onOutcome, onClear }: BulkApprovalProps): ReactNode {
  const t = useInboxMessages();
  const common = useCommonMessages();
  const { resources } = useMeta();
  const resultText = useResultText();

  function describe(card: InboxCardJson, outcome: OutcomeJson): Outcome {
    if (!outcome.ok)
      return { ok: false, message: outcome.problem.errors?.[0]?.message ?? outcome.problem.detail };
    const resource = resources.find(({ name }) => name === card.resource)!;
    return { ok: true, message: resultText(resource, plainApproval(card)!, outcome.state) };
  }

  async function approveAll(): Promise<OutcomeJson[]> {
    const all: OutcomeJson[] = [];
    for (let start = 0; start < cards.length; start += BATCH) {
      const batch = cards.slice(start, start + BATCH);
      const decisions = batch.map((card) => {
        const { resource, id, version } = card;
        return { resource, id, version, transition: plainApproval(card)!.name };
      });
      const { outcomes } = await api.post<{ outcomes: OutcomeJson[] }>('_keelson/inbox/decisions', {
        decisions,
      });
      batch.forEach((card, index) => onOutcome(card, describe(card, outcomes[index]!)));
      all.push(...outcomes);
    }
    return all;
  }

  const approve = useAction(approveAll, {
    onSuccess(outcomes) {
      const failed = outcomes.filter(({ ok }) => !ok).length;
      const summary = t.summary(outcomes.length - failed, failed);
      if (failed > 0) notify.error(new Error(summary));
      else notify.success(summary);
      onClear();
    },
  });

  if (cards.length === 0) return null;
  return (
    <Paper withBorder shadow="md" className={classes.bulkBar}>
      <Group gap="xs">
        <Text size="sm" fw={500} flex={1} role="status">
          {t.selected(cards.length)}
        </Text>
        <Button variant="default" onClick={onClear}>
          {common.clear}
        </Button>
        <Button loading={approve.isPending} onClick={() => approve.mutate()}>
          {t.approve(cards.length)}
        </Button>
      </Group>
    </Paper>
  );
}
