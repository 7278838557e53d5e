import { Checkbox, Group, List, Select, Stack, ThemeIcon } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Panel } from '#ui';
import type { QuestionProps } from './questions.js';
import { useReviewMessages } from './review-messages.js';

/** How the file was read, and the other ways of reading it wherever it left room for doubt. */
export function ReadingNotes({ upload: { options }, preview, busy, onAnswer }: QuestionProps): ReactNode {
  const t = useReviewMessages();
  const { warnings, errors, skippedColumns, dateOrder, decimalMark } = preview;
  const notes = warnings.map(({ message }) => message);
  if (skippedColumns.length > 0) notes.push(t.skippedColumns(skippedColumns.join(', ')));
  const hasSimilarKeys = errors.some(({ code }) => code.startsWith('similar_'));
  const chosen = { dateOrder, decimalMark, similarKeys: options.similarKeys ?? (hasSimilarKeys && 'fail') };
  const choices = (['dateOrder', 'decimalMark', 'similarKeys'] as const).filter((option) => chosen[option]);
  const leavesEmpty = options.unmatched === 'leave-empty';
  const hasUnmatched = leavesEmpty || warnings.some(({ code }) => code.startsWith('unmatched'));
  if (notes.length + choices.length === 0) return null;

  return (
    <Panel title={t.notesTitle}>
      <Stack gap="sm">
        <List
          size="sm"
          spacing={6}
          center
          aria-live="polite"
          icon={
            <ThemeIcon variant="light" color="yellow" size={22} radius="xl">
              <IconAlertTriangle size={14} />
            </ThemeIcon>
          }
        >
          {notes.map((note) => (
            <List.Item key={note} lh="sm">
              {note}
            </List.Item>
          ))}
        </List>
        {hasUnmatched && (
          <Checkbox
            label={t.leaveLinksEmpty}
            checked={leavesEmpty}
            disabled={busy}
            onChange={() => onAnswer({ unmatched: leavesEmpty ? 'fail' : 'leave-empty' })}
          />
        )}
        {choices.length > 0 && (
          <Group gap="sm" align="end">
            {choices.map((option) => (
              <Select
                key={option}
                w={280}
                label={t.conventions[option].label}
                allowDeselect={false}
                data={Object.entries(t.conventions[option].choices).map(([value, label]) => ({
                  value,
                  label,
                }))}
                value={chosen[option] as string}
                onOptionSubmit={(value) => onAnswer({ [option]: value })}
              />
            ))}
          </Group>
        )}
      </Stack>
    </Panel>
  );
}
