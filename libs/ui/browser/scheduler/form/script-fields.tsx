import { Input, Select, SimpleGrid, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { TaskJson } from '#api/scheduler';
import { FieldInput, Panel } from '#ui';
import { fieldLabel } from '../kinds.js';
import { useMessages } from '../messages.js';
import type { FieldsProps } from './fields-props.js';

type Params = Record<string, unknown>;

/** Without what is empty, so that the task's defaults apply, and without what the task no longer takes. */
function paramsFor(task: TaskJson, given: Params): Params {
  const entries = task.params.map(({ name, kind, required }) => {
    const untouched = kind === 'boolean' && required ? false : undefined;
    return [name, given[name] ?? untouched] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function ParamInputs({ resource, form, task }: FieldsProps & { task: TaskJson }): ReactNode {
  const params = (form.values.params ?? {}) as Params;
  const strays = Object.entries(form.errors).filter(
    ([path]) => path.startsWith('params') && !task.params.some(({ name }) => path === `params.${name}`),
  );
  if (task.params.length + strays.length === 0) return null;
  return (
    <Panel title={fieldLabel(resource, 'params')}>
      <Stack>
        {task.params.map((field) => (
          <FieldInput
            key={field.name}
            resource={resource}
            field={field}
            value={params[field.name] ?? (field.kind === 'boolean' ? field.default : null)}
            error={form.errors[`params.${field.name}`]}
            onChange={(value) => form.set({ params: paramsFor(task, { ...params, [field.name]: value }) })}
          />
        ))}
        {strays.map(([path, message]) => (
          <Input.Error key={path}>{`${path}: ${message}`}</Input.Error>
        ))}
      </Stack>
    </Panel>
  );
}

export function ScriptFields(props: FieldsProps): ReactNode {
  const { resource, record, form, scheduler } = props;
  const t = useMessages();
  const task = scheduler.tasks.find(({ name }) => name === form.values.task);

  function choose(name: string | null): void {
    const chosen = scheduler.tasks.find((each) => each.name === name);
    if (!chosen) return;
    const defaults = Object.fromEntries(chosen.params.map((field) => [field.name, field.default]));
    form.set({ task: name, params: paramsFor(chosen, defaults) });
  }

  return (
    <>
      <Panel>
        <Stack>
          {form.input('name')}
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <Select
              required
              label={fieldLabel(resource, 'task')}
              description={task?.hint ?? t.taskFixed}
              disabled={record !== undefined}
              allowDeselect={false}
              data={scheduler.tasks.map(({ name, label, allowed }) => ({
                value: name,
                label,
                disabled: !allowed,
              }))}
              value={task?.name ?? null}
              error={form.errors.task}
              onChange={choose}
            />
            {form.input('attempts')}
          </SimpleGrid>
        </Stack>
      </Panel>
      {task && <ParamInputs key={task.name} {...props} task={task} />}
    </>
  );
}
