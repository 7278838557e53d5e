import { Button, Checkbox } from '@mantine/core';
import { IconChecks, IconUserShare } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { InboxCardJson, WorkflowMeta } from '#api/workflow';
import { Empty, Loaded, Page, Panel, ShowMore, useList, useMeta } from '#ui';
import classes from '../workflow.module.css';
import { BulkApproval, plainApproval } from './bulk-approval.js';
import { type Answered, entriesOf, keyOf, type Outcome } from './entries.js';
import { InboxCard } from './inbox-card.js';
import { useInboxMessages } from './messages.js';
import { StrandedList } from './stranded-list.js';

// A tick holds for the version that was on screen, so a record that changes must be ticked again.
const tickOf = (card: InboxCardJson): string => `${keyOf(card)}@${card.version}`;

function Cards({ waiting }: { waiting: InboxCardJson[] }): ReactNode {
  const t = useInboxMessages();
  const { resources } = useMeta();
  const [answered, setAnswered] = useState<ReadonlyMap<string, Answered>>(new Map());
  const [ticks, setTicks] = useState<string[]>([]);

  const entries = entriesOf(waiting, answered);
  const selectable = entries.filter(({ card, open }) => open && plainApproval(card)).map(({ card }) => card);
  const selected = selectable.filter((card) => ticks.includes(tickOf(card)));

  function note(card: InboxCardJson, outcome: Outcome): void {
    const index = entries.findIndex((entry) => keyOf(entry.card) === keyOf(card));
    setAnswered((earlier) => new Map(earlier).set(keyOf(card), { card, index, outcome }));
  }

  if (entries.length === 0) {
    return (
      <Panel flush>
        <Empty icon={IconChecks} title={t.empty} description={t.emptyHint} />
      </Panel>
    );
  }
  return (
    <>
      {entries.filter(({ card }) => !card.due).length > 1 && (
        <Checkbox
          ml="clamp(15px, 2.5vw, 19px)"
          label={t.selectAll}
          disabled={selectable.length === 0}
          checked={selected.length > 0 && selected.length === selectable.length}
          indeterminate={selected.length > 0 && selected.length < selectable.length}
          onChange={() => setTicks(selected.length < selectable.length ? selectable.map(tickOf) : [])}
        />
      )}
      <ul className={classes.cards}>
        {entries.map((entry) => {
          const { card } = entry;
          const resource = resources.find(({ name }) => name === card.resource);
          const others = ticks.filter((tick) => tick !== tickOf(card));
          return (
            resource && (
              <InboxCard
                key={keyOf(card)}
                entry={entry}
                resource={resource}
                selected={selectable.includes(card) ? selected.includes(card) : undefined}
                onSelect={(ticked) => setTicks(ticked ? [...others, tickOf(card)] : others)}
                onOutcome={(outcome) => note(card, outcome)}
              />
            )
          );
        })}
      </ul>
      <BulkApproval cards={selected} onOutcome={note} onClear={() => setTicks([])} />
    </>
  );
}

export default function InboxPage(): ReactNode {
  const t = useInboxMessages();
  const inbox = useList<InboxCardJson>('_keelson/inbox');
  const { delegates } = (useMeta().modules.workflow ?? {}) as WorkflowMeta;
  return (
    <Page
      narrow
      title={t.title}
      description={t.description}
      actions={
        delegates && (
          <Button
            component={Link}
            to="/inbox/delegations"
            variant="default"
            leftSection={<IconUserShare size={16} />}
          >
            {t.delegations}
          </Button>
        )
      }
    >
      <StrandedList />
      <Loaded query={inbox}>{({ items }) => <Cards waiting={items} />}</Loaded>
      <ShowMore list={inbox} />
    </Page>
  );
}
