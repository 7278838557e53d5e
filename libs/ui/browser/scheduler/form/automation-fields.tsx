import { SimpleGrid, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Panel } from '#ui';
import type { FieldsProps } from './fields-props.js';

/** What a schedule's form and a trigger's begin with. */
export function AutomationFields({ form }: Pick<FieldsProps, 'form'>): ReactNode {
  return (
    <Panel>
      <Stack>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {form.input('name')}
          {form.input('script')}
        </SimpleGrid>
        {form.input('enabled')}
      </Stack>
    </Panel>
  );
}
