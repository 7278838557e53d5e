import { Anchor, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { AuditEntryJson, ChangeJson } from '#api/audit';
import { useMeta } from '#ui';
import { FieldLines, ValueChange } from '../parts/changes.js';
import { useMessages } from './messages.js';
import { useValueText } from './use-value-text.js';

export function fieldNames({ labels }: AuditEntryJson, fields: string[]): string[] {
  return fields.map((field) => labels?.fields[field] ?? field);
}

function Change({ entry, change }: { entry: AuditEntryJson; change: ChangeJson }): ReactNode {
  const t = useMessages();
  const text = useValueText(entry);
  const [before, after] = [change.old, change.new].map((value) =>
    value === null ? null : text(change.field, value),
  );
  const isLink = useMeta()
    .resources.find(({ model }) => model === entry.model)
    ?.fields.some(({ name, kind }) => name === change.field && kind === 'links');
  if (isLink) return before === null ? t.linked(after ?? '') : t.unlinked(before ?? '');
  if (before === null) return after;
  if (entry.operation === 'delete' && after === null) return before;
  return <ValueChange before={before} after={after} />;
}

/** An entry's diff. With `fold`, a long one shows that many fields until the reader asks for the rest. */
export function ChangeList({ entry, fold = Infinity }: { entry: AuditEntryJson; fold?: number }): ReactNode {
  const t = useMessages();
  const [limit, setLimit] = useState(fold);
  const { changes, withheld, erased } = entry;
  const names = fieldNames(
    entry,
    changes.map(({ field }) => field),
  );
  if (changes.length === 0) return null;
  if (changes.every((change) => change.old === null && change.new === null)) {
    return (
      <Text size="sm">
        {names.join(', ')}{' '}
        <Text span inherit c="dimmed">
          {withheld ? t.withheld : erased && t.erased}
        </Text>
      </Text>
    );
  }

  const isFolded = changes.length > limit + 1;
  return (
    <>
      <FieldLines
        lines={changes.slice(0, isFolded ? limit : undefined).map((change, index) => ({
          label: names[index]!,
          value: <Change entry={entry} change={change} />,
        }))}
      />
      {isFolded && (
        <Anchor component="button" type="button" size="sm" onClick={() => setLimit(Infinity)}>
          {t.showAll(changes.length)}
        </Anchor>
      )}
    </>
  );
}
