import { Anchor, Button, Select, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FieldMeta, ResourceMeta } from '#api/core';
import type { ColumnOutline, FileOutline } from '#api/import';
import { DataTable, Panel } from '#ui';
import { useAddField } from '../custom-fields/use-add-field.js';
import { type Mapping, sourcesOf } from './mapping.js';
import { useMessages } from './messages.js';

/** No field can have this name. */
const SKIP = '-';
/** First and last name, or an amount and its currency. */
const JOINABLE = ['text', 'relation', 'money'];

interface ColumnTableProps {
  resource: ResourceMeta;
  fields: FieldMeta[];
  outline: FileOutline;
  mapping: Mapping;
  onChange: (mapping: Mapping) => void;
}

export function ColumnTable(props: ColumnTableProps): ReactNode {
  const t = useMessages();
  const { resource, fields, outline, mapping, onChange } = props;
  const { offer, dialog } = useAddField(resource, (heading, name) =>
    onChange({ ...mapping, targets: { ...mapping.targets, [heading]: name } }),
  );
  const undecided = outline.columns.filter(({ heading }) => mapping.targets[heading] === undefined);

  function skipUndecided(): void {
    const skipped = Object.fromEntries(undecided.map(({ heading }) => [heading, null]));
    onChange({ ...mapping, targets: { ...mapping.targets, ...skipped } });
  }

  function samples({ heading, samples }: ColumnOutline): ReactNode {
    const masked = fields.some((field) => field.masked && field.name === mapping.targets[heading]);
    return (
      <Text size="sm" c="dimmed" lineClamp={2} maw={420}>
        {samples.map((sample) => (masked ? '••••' : sample)).join(' · ') || t.noValues}
      </Text>
    );
  }

  return (
    <Panel
      flush
      title={t.columnsTitle}
      description={undecided.length > 0 ? t.undecided(undecided.length) : t.allDecided}
      actions={
        undecided.length > 0 && (
          <Button variant="default" size="xs" onClick={skipUndecided}>
            {t.skipUndecided}
          </Button>
        )
      }
    >
      <DataTable
        label={t.columnsTitle}
        rows={outline.columns}
        rowKey={({ heading }) => heading}
        columns={[
          {
            header: t.inFile,
            cell: ({ heading }) => (
              <Text size="sm" fw={500}>
                {heading}
              </Text>
            ),
          },
          { header: t.samples, cell: samples },
          {
            header: t.importAs,
            cell: ({ heading }) => <Target {...props} heading={heading} offer={offer(heading)} />,
          },
        ]}
      />
      {dialog}
    </Panel>
  );
}

function Target({
  heading,
  offer,
  fields,
  outline,
  mapping,
  onChange,
}: ColumnTableProps & { heading: string; offer: ReactNode }): ReactNode {
  const t = useMessages();
  const target = mapping.targets[heading];
  const sources = target ? sourcesOf(target, outline, mapping) : [];
  const joinable = fields.some(({ name, kind }) => name === target && JOINABLE.includes(kind));

  function choose(chosen: string | null): void {
    onChange({ ...mapping, targets: { ...mapping.targets, [heading]: chosen === SKIP ? null : chosen } });
  }

  function reverse(field: string): void {
    const others = mapping.reversed.filter((name) => name !== field);
    onChange({ ...mapping, reversed: mapping.reversed.includes(field) ? others : [...others, field] });
  }

  return (
    <div>
      <Select
        aria-label={t.importColumnAs(heading)}
        placeholder={t.chooseField}
        maw={300}
        searchable
        allowDeselect={false}
        data={[{ value: SKIP, label: t.skip }, ...fields.map(({ name, label }) => ({ value: name, label }))]}
        value={target === null ? SKIP : (target ?? null)}
        error={sources.length > 1 && !joinable ? t.chosenTwice : target === undefined}
        onChange={choose}
      />
      {target === undefined && offer}
      {target === null && mapping.skippedBefore?.includes(heading) && (
        <Text size="xs" c="dimmed" mt={4}>
          {t.skippedBefore}
        </Text>
      )}
      {target && sources.length > 1 && joinable && (
        <Text size="xs" c="dimmed" mt={4}>
          {t.joined(sources.join(' + '))}{' '}
          <Anchor component="button" type="button" inherit underline="always" onClick={() => reverse(target)}>
            {t.reverse}
          </Anchor>
        </Text>
      )}
    </div>
  );
}
