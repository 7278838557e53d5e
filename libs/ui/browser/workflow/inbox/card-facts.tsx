import { Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ResourceMeta } from '#api/core';
import type { CardFact, InboxCardJson } from '#api/workflow';
import { FieldValue, type Format, useFormat } from '#ui';
import classes from '../workflow.module.css';
import { useInboxMessages } from './messages.js';

const FIELDS_SHOWN = 6;
const WIDE_FROM = 22;

function textOf(value: CardFact['value'], format: Format): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return format.number(value);
  return 'currency' in value ? format.money(value) : format.dateRange(value.start, value.end);
}

function Fact({ fact: { label, value, warning } }: { fact: CardFact }): ReactNode {
  const t = useInboxMessages();
  const text = textOf(value, useFormat());
  return (
    <div data-wide={text.length > WIDE_FROM || undefined}>
      <dt>{label}</dt>
      <Text component="dd" inherit c={warning ? 'orange' : undefined} fw={warning ? 600 : undefined}>
        {warning && <IconAlertTriangle size={14} role="img" aria-label={t.warning} />} {text}
      </Text>
    </div>
  );
}

/** What the resource says about a card, or else the first fields of its grid. */
export function CardFacts({ card, resource }: { card: InboxCardJson; resource: ResourceMeta }): ReactNode {
  const { facts, record, title } = card;
  if (facts.length > 0) {
    return (
      <dl className={classes.facts}>
        {facts.map((fact, index) => (
          <Fact key={index} fact={fact} />
        ))}
      </dl>
    );
  }
  if (!record) return null;
  const fields = resource.fields.filter(
    ({ name, inGrid }) =>
      inGrid && name !== resource.stateField && record[name] != null && record[name] !== title,
  );
  return (
    <dl className={classes.facts}>
      {fields.slice(0, FIELDS_SHOWN).map((field) => (
        <div key={field.name}>
          <dt>{field.label}</dt>
          <dd>
            <FieldValue resource={resource} record={record} field={field} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
