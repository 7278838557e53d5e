import { Button, Checkbox, Group, SimpleGrid, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { UnknownValueJson } from '#api/import';
import { FieldInput, Panel } from '#ui';
import type { QuestionProps } from './questions.js';
import { useReviewMessages } from './review-messages.js';

/** Lets the user say what the file's words stand for, where they name no choice or record. */
export function UnknownValues({ upload, preview, busy, onAnswer }: QuestionProps): ReactNode {
  const t = useReviewMessages();
  // A word that maps to `null` stands for an empty cell.
  const [answers, setAnswers] = useState<ReadonlyMap<UnknownValueJson, unknown>>(new Map());
  const { resource, options } = upload;
  const given = [...answers].filter(([, answer]) => answer !== undefined);
  if (preview.unknownValues.length === 0) return null;

  function apply(): void {
    const values = { ...options.values };
    for (const [{ field, value }, answer] of given) values[field] = { ...values[field], [value]: answer };
    onAnswer({ values });
  }

  return (
    <Panel title={t.unknownTitle} description={t.unknownHint}>
      <Stack>
        <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
          {preview.unknownValues.map((unknown, index) => {
            const field = resource.fields.find(({ name }) => name === unknown.field)!;
            const answer = answers.get(unknown);
            const set = (value: unknown): void => setAnswers(new Map(answers).set(unknown, value));
            const label = t.unknownValue(field.label, unknown.value, unknown.rows);
            return (
              <Stack key={index} gap={6}>
                <FieldInput
                  resource={resource}
                  field={{ ...field, label, hint: undefined, required: false }}
                  value={answer ?? null}
                  onChange={(value) => set(value ?? undefined)}
                />
                {!field.required && (
                  <Checkbox
                    size="xs"
                    label={t.readAsEmpty}
                    checked={answer === null}
                    onChange={({ currentTarget }) => set(currentTarget.checked ? null : undefined)}
                  />
                )}
              </Stack>
            );
          })}
        </SimpleGrid>
        <Group justify="flex-end">
          <Button variant="default" disabled={busy || given.length === 0} onClick={apply}>
            {t.applyChoices}
          </Button>
        </Group>
      </Stack>
    </Panel>
  );
}
