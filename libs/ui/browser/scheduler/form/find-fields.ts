import type { FieldMeta } from '#api/core';
import type { SavedView } from '#api/resources';
import type { TaskJson } from '#api/scheduler';
import { useApi, useResource } from '#ui';
import { useScheduler } from '../kinds.js';

/** A task's parameters. Those of `records.find` get choices, which depend on the resource that is chosen. */
export function useFindFields(task: TaskJson, params: Record<string, unknown>): FieldMeta[] {
  const isFind = task.name === 'records.find';
  const sources = useScheduler().data?.eventSources ?? [];
  const resource = useResource(isFind ? String(params.resource) : undefined);
  const views = useApi<{ items: SavedView[] }>('_keelson/views', {
    query: { resource: resource?.name },
    enabled: resource !== undefined,
  }).data?.items;
  if (!isFind) return task.params;

  const fields = resource?.fields ?? [];
  const choiceOf = ({ name, label }: FieldMeta) => ({ value: name, label });
  // Another user's script may name a view that this user lacks.
  const viewNames = new Set([
    ...(views ?? []).map(({ name }) => name),
    ...(params.view ? [String(params.view)] : []),
  ]);
  const choices: Record<string, FieldMeta['choices']> = {
    resource: sources.filter(({ searchable }) => searchable).map(({ value, label }) => ({ value, label })),
    view: [...viewNames].map((name) => ({ value: name, label: name })),
    dateField: fields.filter(({ kind, masked }) => kind === 'date' && !masked).map(choiceOf),
    fields: fields.map(choiceOf),
  };
  return task.params
    .filter(({ name }) => resource !== undefined || name === 'resource')
    .map((field) => ({
      ...field,
      choices: choices[field.name],
      kind: field.name === 'fields' ? 'choices' : field.kind,
    }));
}
