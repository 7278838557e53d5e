import { Button, Checkbox, Group, Input, Stack } from '@mantine/core';
import { IconArrowUp, IconPlus, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { StepJson } from '#api/scheduler';
import { Panel } from '#ui';
import { fieldLabel } from '../kinds.js';
import { useMessages } from '../messages.js';
import type { FieldsProps } from './fields-props.js';
import { defaultParams, ParamInputs } from './param-inputs.js';
import { TaskSelect } from './task-select.js';
import { WaitInput } from './wait-input.js';

interface StepProps extends FieldsProps {
  steps: StepJson[];
  index: number;
}

function Step({ steps, index, ...props }: StepProps): ReactNode {
  const { resource, form, scheduler } = props;
  const t = useMessages();
  const step = steps[index] as StepJson;
  const task = scheduler.tasks.find(({ name }) => name === step.task);
  const path = `then.${index}`;
  const set = (changes: Partial<StepJson>): void =>
    form.set({ then: steps.with(index, { ...step, ...changes }) });
  const title = t.step(index + 2);

  return (
    <Panel title={title}>
      <Stack role="group" aria-label={title}>
        <WaitInput
          seconds={step.waitSeconds}
          error={form.errors[`${path}.waitSeconds`]}
          onChange={(waitSeconds) => set({ waitSeconds })}
        />
        <TaskSelect
          label={fieldLabel(resource, 'task')}
          description={task?.hint}
          tasks={scheduler.tasks}
          task={task}
          error={form.errors[`${path}.task`]}
          onChoose={(chosen) => set({ task: chosen.name, params: defaultParams(chosen) })}
        />
        {task && (
          <ParamInputs
            {...props}
            key={task.name}
            task={task}
            path={`${path}.params`}
            params={step.params ?? {}}
            onChange={(params) => set({ params })}
          />
        )}
        <Checkbox
          label={t.forEach}
          description={t.forEachHint}
          checked={step.forEach === true}
          onChange={({ currentTarget }) => set({ forEach: currentTarget.checked || undefined })}
        />
        <Group gap="xs">
          {index > 0 && (
            <Button
              variant="default"
              size="xs"
              leftSection={<IconArrowUp size={14} />}
              onClick={() =>
                form.set({ then: steps.toSpliced(index - 1, 2, step, steps[index - 1] as StepJson) })
              }
            >
              {t.moveUp}
            </Button>
          )}
          <Button
            variant="default"
            size="xs"
            leftSection={<IconTrash size={14} />}
            onClick={() => form.set({ then: steps.toSpliced(index, 1) })}
          >
            {t.removeStep}
          </Button>
        </Group>
      </Stack>
    </Panel>
  );
}

/** The steps after a script's own task. */
export function StepFields(props: FieldsProps): ReactNode {
  const { form } = props;
  const t = useMessages();
  const steps = (form.values.then ?? []) as StepJson[];
  return (
    <>
      {steps.map((_, index) => (
        <Step key={index} {...props} steps={steps} index={index} />
      ))}
      {form.errors.then && <Input.Error>{form.errors.then}</Input.Error>}
      <Group>
        <Button
          variant="default"
          leftSection={<IconPlus size={16} />}
          onClick={() => form.set({ then: [...steps, { task: '' }] })}
        >
          {t.addStep}
        </Button>
      </Group>
    </>
  );
}
