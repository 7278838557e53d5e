import { Checkbox, type CheckboxGroupProps, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FieldMeta } from '#api/core';

/** Whether several of the field's choices can be taken, and they come with hints, for which a list has no room. */
export function hasExplainedChoices({ kind, choices }: FieldMeta): boolean {
  return kind === 'choices' && choices?.some(({ hint }) => hint) === true;
}

type Props = Pick<FieldMeta, 'choices'> & Omit<CheckboxGroupProps, 'children'>;

export function ExplainedChoices({ choices = [], ...group }: Props): ReactNode {
  return (
    <Checkbox.Group {...group}>
      <SimpleGrid cols={{ base: 1, sm: 2 }} mt="xs">
        {choices.map(({ value, label, hint }) => (
          <Checkbox key={value} value={value} label={label} description={hint} />
        ))}
      </SimpleGrid>
    </Checkbox.Group>
  );
}
