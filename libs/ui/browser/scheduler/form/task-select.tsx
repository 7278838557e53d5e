import { Select, type SelectProps } from '@mantine/core';
import type { ReactNode } from 'react';
import type { TaskJson } from '#api/scheduler';

interface TaskSelectProps extends Pick<SelectProps, 'label' | 'description' | 'disabled' | 'error'> {
  tasks: TaskJson[];
  task?: TaskJson;
  onChoose: (task: TaskJson) => void;
}

export function TaskSelect({ tasks, task, onChoose, ...look }: TaskSelectProps): ReactNode {
  return (
    <Select
      {...look}
      required
      allowDeselect={false}
      data={tasks.map(({ name, label, allowed }) => ({ value: name, label, disabled: !allowed }))}
      value={task?.name ?? null}
      onChange={(name) => {
        const chosen = tasks.find((each) => each.name === name);
        if (chosen) onChoose(chosen);
      }}
    />
  );
}
