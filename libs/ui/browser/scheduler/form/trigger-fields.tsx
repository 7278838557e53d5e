import { MultiSelect, Select, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { Panel } from '#ui';
import { fieldLabel } from '../kinds.js';
import { useMessages } from '../messages.js';
import { AutomationFields } from './automation-fields.js';
import type { FieldsProps } from './fields-props.js';

export function TriggerFields({ resource, form, scheduler }: FieldsProps): ReactNode {
  const t = useMessages();
  const { values, errors } = form;
  const { transitions = [], fields = [] } =
    scheduler.eventSources.find(({ value }) => value === values.resource) ?? {};
  const events = (resource.fields.find(({ name }) => name === 'event')?.choices ?? []).map((choice) => ({
    ...choice,
    disabled: choice.value === 'transitioned' && transitions.length === 0,
  }));
  const select = (name: string) => ({
    label: fieldLabel(resource, name),
    value: values[name] as string | null,
    error: errors[name],
    allowDeselect: false,
    // Transitions and fields belong to one resource and one event, so they do not outlive a change of either.
    onChange: (value: string | null) => form.set({ transition: null, fields: null, [name]: value }),
  });

  return (
    <>
      <AutomationFields form={form} />
      <Panel title={t.when}>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <Select
            {...select('resource')}
            required
            data={scheduler.eventSources.map(({ value, label }) => ({ value, label }))}
          />
          <Select {...select('event')} required data={events} />
          {values.event === 'transitioned' && (
            <Select {...select('transition')} clearable placeholder={t.anyTransition} data={transitions} />
          )}
          {values.event === 'changed' && fields.length > 0 && (
            <MultiSelect
              searchable
              label={fieldLabel(resource, 'fields')}
              placeholder={values.fields ? undefined : t.anyField}
              data={fields}
              value={(values.fields ?? []) as string[]}
              error={errors.fields}
              onChange={(chosen) => form.set({ fields: chosen.length > 0 ? chosen : null })}
            />
          )}
        </SimpleGrid>
      </Panel>
    </>
  );
}
