import { Button, Group, Radio, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { FieldMeta } from '#api/core';
import type { ConflictJson, Side } from '#api/import';
import { DataTable, Panel } from '#ui';
import type { QuestionProps } from './questions.js';
import { useReviewMessages } from './review-messages.js';
import { useShownText } from './use-shown-text.js';

const SIDES = ['stored', 'file'] as const;
const keyOf = ({ row, field }: Pick<ConflictJson, 'row' | 'field'>): string => `${row} ${field}`;

/** The cells that both the file and someone else have changed since the export, each with a choice between the two. */
export function Conflicts({ upload, preview, busy, onAnswer }: QuestionProps): ReactNode {
  const t = useReviewMessages();
  const text = useShownText();
  const [chosen, setChosen] = useState<Record<string, Side>>({});
  const { conflicts, conflictsTotal } = preview;
  if (conflicts.length === 0) return null;

  const fieldOf = ({ field }: ConflictJson): FieldMeta =>
    upload.resource.fields.find(({ name }) => name === field)!;
  function apply(): void {
    const earlier = upload.options.decisions?.filter((each) => !chosen[keyOf(each)]) ?? [];
    const added = conflicts.flatMap(({ row, field }) => {
      const use = chosen[keyOf({ row, field })];
      return use ? { row, field, use } : [];
    });
    onAnswer({ decisions: [...earlier, ...added] });
  }

  return (
    <Panel
      flush
      title={t.conflictsTitle(conflictsTotal)}
      description={t.conflictsHint}
      actions={SIDES.map((side) => (
        <Button
          key={side}
          variant="default"
          size="xs"
          disabled={busy}
          onClick={() => onAnswer({ onConflict: side, decisions: [] })}
        >
          {t.useAll[side]}
        </Button>
      ))}
    >
      <DataTable
        label={t.conflictsTitle(conflictsTotal)}
        rows={conflicts}
        rowKey={keyOf}
        columns={[
          { header: t.row, nowrap: true, cell: ({ row }) => t.rowNumber(row) },
          { header: t.record, cell: ({ record }) => record?.label ?? '—' },
          { header: t.field, cell: (conflict) => fieldOf(conflict).label },
          {
            header: t.keep,
            cell: (conflict) => (
              <Radio.Group
                aria-label={`${t.rowNumber(conflict.row)}, ${fieldOf(conflict).label}`}
                value={chosen[keyOf(conflict)] ?? conflict.use ?? null}
                onChange={(side) => setChosen({ ...chosen, [keyOf(conflict)]: side as Side })}
              >
                <Stack gap={6}>
                  {SIDES.map((side) => (
                    <Radio
                      key={side}
                      value={side}
                      label={`${t.sides[side]}: ${text(fieldOf(conflict), conflict[side]) ?? '—'}`}
                    />
                  ))}
                </Stack>
              </Radio.Group>
            ),
          },
        ]}
      />
      <Group justify="space-between" p="sm">
        <Text size="sm" c="dimmed">
          {conflictsTotal > conflicts.length && t.moreConflicts(conflictsTotal - conflicts.length)}
        </Text>
        <Button variant="default" disabled={busy || Object.keys(chosen).length === 0} onClick={apply}>
          {t.applyChoices}
        </Button>
      </Group>
    </Panel>
  );
}
