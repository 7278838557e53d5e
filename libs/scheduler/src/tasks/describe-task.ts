import { type Call, can, type Translator } from 'keelson/core';
import { inputFields } from '../../../resources/src/internal.js';
import type { TaskJson } from '../api.js';
import type { TaskType } from './task.decorator.js';

export function describeTask(task: TaskType, { actor, locale }: Call, translator: Translator): TaskJson {
  const key = `task.${task.name}`;
  return {
    name: task.name,
    label: translator.translate(locale, key),
    hint: translator.find(locale, `hint.${key}`),
    permission: task.permission,
    allowed: can(actor, task.permission),
    params: inputFields(task.params, {
      label: (name) => translator.translate(locale, `${key}.${name}`),
      hint: (name) => translator.find(locale, `hint.${key}.${name}`),
      choice: (name, value) => translator.translate(locale, `${key}.${name}.${value}`),
    }),
    secrets: task.secrets,
  };
}
