import { Checkbox, MultiSelect, Select, Textarea, type TextareaProps, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { MoneyJson, RelationJson } from '#api/core';
import type { InputProps } from '../app/feature.js';
import { useResource } from '../app/meta.js';
import { DateInput } from './date-input.js';
import { isUnreadableDate } from './date-text.js';
import { DecimalInput, MoneyInput } from './decimal-input.js';
import { toNumber } from './decimal-text.js';
import { ExplainedChoices, hasExplainedChoices } from './explained-choices.js';
import { LinksPicker } from './links/links-picker.js';
import { RelationPicker } from './relation-picker.js';

const SEARCHABLE_FROM = 8;

/** The wall-clock text that a `datetime-local` input takes. */
function toLocalTime(instant: string): string {
  if (isUnreadableDate(instant)) return instant;
  const date = new Date(instant);
  if (Number.isNaN(date.getTime())) return '';
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function toInstant(localTime: string): string | null {
  return isUnreadableDate(localTime) ? localTime : localTime ? new Date(localTime).toISOString() : null;
}

function toJson(text: string): unknown {
  try {
    return text.trim() ? JSON.parse(text) : null;
  } catch {
    return text;
  }
}

function JsonInput({
  value,
  onChange,
  ...props
}: Omit<TextareaProps, 'value' | 'onChange'> & Pick<InputProps, 'value' | 'onChange'>): ReactNode {
  const [typed, setTyped] = useState<string>();
  const shown = typeof value === 'object' && value ? JSON.stringify(value, null, 2) : String(value ?? '');
  return (
    <Textarea
      {...props}
      autosize
      minRows={3}
      spellCheck={false}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
      value={typed ?? shown}
      onChange={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onChange(toJson(currentTarget.value));
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

/** The input for a declared field, chosen by its kind. */
export function FieldInput({ resource, field, value, onChange, error }: InputProps): ReactNode {
  const target = useResource(field.target);
  const shared = {
    name: field.name,
    label: field.label,
    description: field.hint,
    required: field.required,
    error,
  };
  const text = value == null ? '' : String(value);
  const setText = (event: { currentTarget: { value: string } }): void =>
    onChange(event.currentTarget.value || null);

  if (hasExplainedChoices(field))
    return (
      <ExplainedChoices
        {...shared}
        choices={field.choices}
        value={(value ?? []) as string[]}
        onChange={onChange}
      />
    );
  if (field.choices) {
    const choosing = { ...shared, data: field.choices, searchable: field.choices.length >= SEARCHABLE_FROM };
    return field.kind === 'choices' ? (
      <MultiSelect {...choosing} value={(value ?? []) as string[]} onChange={onChange} />
    ) : (
      <Select
        {...choosing}
        clearable={!field.required}
        allowDeselect={false}
        value={text || null}
        onChange={(chosen) => onChange(chosen)}
      />
    );
  }

  switch (field.kind) {
    case 'boolean':
      return (
        <Checkbox
          {...shared}
          required={false}
          checked={value === true}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      );
    case 'integer':
    case 'number':
      return <DecimalInput {...shared} value={text} onChange={(typed) => onChange(toNumber(typed))} />;
    case 'money':
      return (
        <MoneyInput
          {...shared}
          defaultCurrency={field.currency}
          value={(value ?? null) as MoneyJson | null}
          onChange={onChange}
        />
      );
    case 'date':
      return <DateInput {...shared} value={text} onChange={(date) => onChange(date || null)} />;
    case 'instant':
      return (
        <DateInput
          {...shared}
          withTime
          value={toLocalTime(text)}
          onChange={(time) => onChange(toInstant(time))}
        />
      );
    case 'relation':
      return (
        <RelationPicker
          {...shared}
          path={`${resource.path}/options/${field.name}`}
          value={(value ?? null) as RelationJson | null}
          onChange={onChange}
        />
      );
    case 'links':
      return (
        <LinksPicker
          {...shared}
          path={`${resource.path}/options/${field.name}`}
          target={field.readOnly ? undefined : target}
          value={(value ?? []) as RelationJson[]}
          onChange={onChange}
        />
      );
    case 'json':
      return <JsonInput {...shared} value={value} onChange={onChange} />;
    default:
      return field.multiline ? (
        <Textarea
          {...shared}
          autosize
          minRows={3}
          maxRows={16}
          autoComplete="off"
          value={text}
          onChange={setText}
        />
      ) : (
        <TextInput {...shared} autoComplete="off" value={text} onChange={setText} />
      );
  }
}

/** A form's values as the API takes them: a relation is sent as its id. */
export function toRequestBody(resource: InputProps['resource'], values: object): Record<string, unknown> {
  const relations = resource.fields
    .filter(({ kind, choices }) => kind === 'relation' && !choices)
    .map(({ name }) => name);
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      relations.includes(name) ? ((value as RelationJson | null)?.id ?? null) : value,
    ]),
  );
}
