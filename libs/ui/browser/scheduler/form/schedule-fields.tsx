import { Input, Select, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { type ReactNode, useId } from 'react';
import { Panel } from '#ui';
import { fieldLabel } from '../kinds.js';
import { useMessages } from '../messages.js';
import { AutomationFields } from './automation-fields.js';
import { CronPreview } from './cron-preview.js';
import type { FieldsProps } from './fields-props.js';

const TIME_ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone')];

interface CronBoxesProps {
  cron: string;
  error?: string;
  onChange: (cron: string) => void;
}

function CronBoxes({ cron, error, onChange }: CronBoxesProps): ReactNode {
  const t = useMessages();
  const hintId = useId();
  const parts = t.boxes.map((_, index) => cron.split(' ')[index] ?? '');

  function type(index: number, text: string): void {
    const pasted = text.trim().split(/\s+/);
    onChange((pasted.length === parts.length ? pasted : parts.with(index, pasted.join(''))).join(' '));
  }

  return (
    <div role="group" aria-describedby={hintId}>
      <SimpleGrid cols={{ base: 3, xs: 5 }} spacing="xs" mb={6}>
        {t.boxes.map((label, index) => (
          <TextInput
            key={label}
            label={label}
            autoComplete="off"
            spellCheck={false}
            value={parts[index]}
            error={error !== undefined}
            onChange={({ currentTarget }) => type(index, currentTarget.value)}
          />
        ))}
      </SimpleGrid>
      <div id={hintId}>
        {error ? <Input.Error>{error}</Input.Error> : <Input.Description>{t.boxesHint}</Input.Description>}
      </div>
    </div>
  );
}

export function ScheduleFields({ resource, form }: FieldsProps): ReactNode {
  const t = useMessages();
  const cron = String(form.values.cron ?? '');
  const timeZone = String(form.values.timeZone ?? 'UTC');

  return (
    <>
      <AutomationFields form={form} />
      <Panel title={t.when}>
        <Stack>
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <Select
              label={t.preset}
              placeholder={t.custom}
              allowDeselect={false}
              data={Object.entries(t.presets).map(([value, label]) => ({ value, label }))}
              value={cron in t.presets ? cron : null}
              onChange={(preset) => form.set({ cron: preset })}
            />
            <Select
              searchable
              label={fieldLabel(resource, 'timeZone')}
              allowDeselect={false}
              data={[...new Set([...TIME_ZONES, timeZone])]}
              value={timeZone}
              error={form.errors.timeZone}
              onChange={(zone) => form.set({ timeZone: zone })}
            />
          </SimpleGrid>
          <CronBoxes cron={cron} error={form.errors.cron} onChange={(typed) => form.set({ cron: typed })} />
          {!form.errors.cron && <CronPreview cron={cron} timeZone={timeZone} />}
          {form.input('catchUp')}
        </Stack>
      </Panel>
    </>
  );
}
