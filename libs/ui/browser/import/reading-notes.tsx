import { Alert, Group, Select, Stack, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ImportOptions, ImportResult } from '#api/import';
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
    <Alert color="yellow" role="status" icon={<IconAlertTriangle />} title={t.notesTitle}>
      <Stack gap={6}>
        {result.warnings.map(({ message }) => (
          <Text key={message} size="sm">
            {message}
          </Text>
        ))}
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
    </Alert>
  );
}
