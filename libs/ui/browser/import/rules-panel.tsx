import { Checkbox, MultiSelect, Radio, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FieldMeta, ResourceMeta } from '#api/core';
import type { ImportOptions } from '#api/import';
import { FieldInput, Panel } from '#ui';
import { useMessages } from './messages.js';

export type Rules = Required<Pick<ImportOptions, 'mode' | 'allOrNothing' | 'defaults' | 'clear'>>;

interface RulesPanelProps {
  resource: ResourceMeta;
  /** The required fields that no column feeds. */
  missing: FieldMeta[];
  /** The optional fields that a column feeds. */
  clearable: FieldMeta[];
  isExport: boolean;
  rules: Rules;
  onChange: (rules: Rules) => void;
}

export function RulesPanel({
  resource,
  missing,
  clearable,
  isExport,
  rules,
  onChange,
}: RulesPanelProps): ReactNode {
  const t = useMessages();
  const key = resource.fields.filter(({ name }) => resource.importKey?.split(',').includes(name));

  return (
    <Panel title={t.rulesTitle}>
      <Stack>
        {key.length > 0 && (
          <Radio.Group
            label={t.whenKeyExists(key.map(({ label }) => label).join(', '))}
            value={rules.mode}
            onChange={(mode) => onChange({ ...rules, mode: mode as Rules['mode'] })}
          >
            <Stack gap="xs" mt="xs">
              <Radio value="create" label={t.createOnly} />
              <Radio
                value="upsert"
                label={t.upsert}
                description={isExport ? `${t.isExport} ${t.upsertHint}` : t.upsertHint}
              />
            </Stack>
          </Radio.Group>
        )}
        {rules.mode === 'upsert' && clearable.length > 0 && (
          <MultiSelect
            label={t.clear}
            maw={460}
            data={clearable.map(({ name, label }) => ({ value: name, label }))}
            value={rules.clear}
            onChange={(clear) => onChange({ ...rules, clear })}
          />
        )}
        <Checkbox
          label={t.allOrNothing}
          checked={rules.allOrNothing}
          onChange={({ currentTarget }) => onChange({ ...rules, allOrNothing: currentTarget.checked })}
        />
        {missing.length > 0 && (
          <Stack gap="xs">
            <Text size="sm">{t.missingHint}</Text>
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              {missing.map((field) => (
                <FieldInput
                  key={field.name}
                  resource={resource}
                  field={{ ...field, required: rules.mode === 'create' }}
                  value={rules.defaults[field.name] ?? null}
                  onChange={(value) =>
                    onChange({ ...rules, defaults: { ...rules.defaults, [field.name]: value } })
                  }
                />
              ))}
            </SimpleGrid>
          </Stack>
        )}
      </Stack>
    </Panel>
  );
}
