import { SimpleGrid, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Panel } from '#ui';
import { fieldLabel } from '../kinds.js';
import { useMessages } from '../messages.js';
import type { FieldsProps } from './fields-props.js';
import { defaultParams, ParamInputs, type Params } from './param-inputs.js';
import { StepFields } from './step-fields.js';
import { TaskSelect } from './task-select.js';

export function ScriptFields(props: FieldsProps): ReactNode {
  const { resource, record, form, scheduler } = props;
  const t = useMessages();
  const task = scheduler.tasks.find(({ name }) => name === form.values.task);

  return (
    <>
      <Panel>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {form.input('name')}
          {form.input('attempts')}
        </SimpleGrid>
      </Panel>
      <Panel title={t.step(1)}>
        <Stack role="group" aria-label={t.step(1)}>
          <TaskSelect
            label={fieldLabel(resource, 'task')}
            description={task?.hint ?? t.taskFixed}
            disabled={record !== undefined}
            tasks={scheduler.tasks}
            task={task}
            error={form.errors.task}
            onChoose={(chosen) => form.set({ task: chosen.name, params: defaultParams(chosen) })}
          />
          {task && (
            <ParamInputs
              {...props}
              key={task.name}
              task={task}
              path="params"
              params={(form.values.params ?? {}) as Params}
              onChange={(params) => form.set({ params })}
            />
          )}
        </Stack>
      </Panel>
      <StepFields {...props} />
    </>
  );
}
