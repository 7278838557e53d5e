import { Anchor, Code, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RelationJson } from '#api/core';
import { resourceRoute, useResource } from '../app/meta.js';
import { StatusBadge } from '../parts/status-badge.js';
import { isEmpty, useFieldText } from './field-text.js';
import { LinksValue } from './links/links-value.js';
import { type FieldProps, MaskedValue } from './masked-value.js';

/** One field of a record, to read: a mask with its reveal button, a link to a relation, a state's badge, or text. */
export function FieldValue(props: FieldProps): ReactNode {
  const { resource, record, field } = props;
  const text = useFieldText();
  const target = useResource(field.target);
  const value = record[field.name];

  if (isEmpty(value)) {
    return (
      <Text span inherit c="dimmed">
        —
      </Text>
    );
  }
  // The key hides a revealed value as soon as the record changes.
  if (field.masked) return <MaskedValue key={`${record.id}:${record.version}`} {...props} />;
  if (field.name === resource.stateField)
    return <StatusBadge status={String(value)}>{text(field, value)}</StatusBadge>;
  if (field.kind === 'json') return <Code>{text(field, value)}</Code>;
  if (field.kind === 'links' && target) return <LinksValue target={target} links={value as RelationJson[]} />;
  if (field.kind === 'relation' && target && !field.choices) {
    return (
      <Anchor component={Link} inherit to={resourceRoute(target.name, (value as RelationJson).id)}>
        {text(field, value)}
      </Anchor>
    );
  }
  return <span style={{ whiteSpace: field.multiline ? 'pre-wrap' : undefined }}>{text(field, value)}</span>;
}
