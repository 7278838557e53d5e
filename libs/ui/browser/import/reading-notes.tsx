import { Group, List, Select, Stack, ThemeIcon } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ImportOptions, ImportResult } from '#api/import';
import { Panel } from '#ui';
import { useMessages } from './messages.js';

interface ReadingNotesProps {
  result: ImportResult;
  /** Offers the other date order or decimal mark, where the file left room for doubt. */
  onChange?: (options: ImportOptions) => void;
}

export function ReadingNotes({ result, onChange }: ReadingNotesProps): ReactNode {
  const t = useMessages();
  if (result.warnings.length === 0) return null;

  const choices = (['dateOrder', 'decimalMark'] as const).filter((option) => result[option]);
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
          {result.warnings.map(({ message }) => (
            <List.Item key={message}>{message}</List.Item>
          ))}
        </List>
        {onChange && choices.length > 0 && (
          <Group gap="sm">
            {choices.map((option) => (
              <Select
                key={option}
                w={260}
                label={t.conventions[option].label}
                allowDeselect={false}
                data={Object.entries(t.conventions[option].choices).map(([value, label]) => ({
                  value,
                  label,
                }))}
                value={result[option]}
                onOptionSubmit={(value) => onChange({ [option]: value })}
              />
            ))}
          </Group>
        )}
      </Stack>
    </Panel>
  );
}
