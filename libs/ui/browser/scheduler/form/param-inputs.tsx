import { Input, PasswordInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FieldMeta } from '#api/core';
import type { TaskJson } from '#api/scheduler';
import { FieldInput } from '#ui';
import { useMessages } from '../messages.js';
import type { FieldsProps } from './fields-props.js';
import { useFindFields } from './find-fields.js';

export type Params = Record<string, unknown>;

/** What the server sends in place of a stored secret, and takes as "leave it as it is". */
const MASK = '••••';

/** Without what is empty, so that the task's defaults apply, and without what the task no longer takes. */
function paramsFor(task: TaskJson, given: Params): Params {
  const entries = task.params.map(({ name, kind, required }) => {
    const untouched = kind === 'boolean' && required ? false : undefined;
    return [name, given[name] ?? untouched] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function defaultParams(task: TaskJson): Params {
  return paramsFor(task, Object.fromEntries(task.params.map((field) => [field.name, field.default])));
}

interface SecretInputProps {
  field: FieldMeta;
  value: unknown;
  error?: string;
  onChange: (value: string | null) => void;
}

function SecretInput({ field, value, error, onChange }: SecretInputProps): ReactNode {
  const t = useMessages();
  const isStored = value === MASK;
  return (
    <PasswordInput
      label={field.label}
      description={isStored ? t.secretStored : field.hint}
      required={field.required}
      autoComplete="new-password"
      aria-invalid={error !== undefined}
      error={error}
      value={String(value ?? '')}
      // The mask is no part of a secret, so any edit replaces the whole of it.
      onChange={({ currentTarget }) =>
        onChange((isStored ? currentTarget.value.replaceAll('•', '') : currentTarget.value) || null)
      }
    />
  );
}

interface ParamInputsProps extends FieldsProps {
  task: TaskJson;
  /** Of the parameters within the script, as errors name it: `then.0.params`. */
  path: string;
  params: Params;
  onChange: (params: Params) => void;
}

export function ParamInputs(props: ParamInputsProps): ReactNode {
  const { resource, form, task, path, params, onChange, onSecret } = props;
  const fields = useFindFields(task, params);
  const errorOf = (name: string): string | undefined =>
    Object.entries(form.errors).find(([at]) => `${at}.`.startsWith(`${path}.${name}.`))?.[1];
  const strays = Object.entries(form.errors).filter(
    ([at]) => at.startsWith(path) && !fields.some(({ name }) => `${at}.`.startsWith(`${path}.${name}.`)),
  );

  function set(name: string, value: unknown): void {
    // A view and its fields belong to one resource.
    const kept = task.name === 'records.find' && name === 'resource' ? { onlyNew: params.onlyNew } : params;
    if (task.secrets.includes(name)) onSecret();
    onChange(paramsFor(task, { ...kept, [name]: value }));
  }

  return (
    <>
      {fields.map((field) => {
        const Control = task.secrets.includes(field.name) ? SecretInput : FieldInput;
        return (
          <Control
            key={field.name}
            resource={resource}
            field={field}
            value={params[field.name] ?? (field.kind === 'boolean' ? field.default : null)}
            error={errorOf(field.name)}
            onChange={(value: unknown) => set(field.name, value)}
          />
        );
      })}
      {strays.map(([at, message]) => (
        <Input.Error key={at}>{`${at}: ${message}`}</Input.Error>
      ))}
    </>
  );
}
