import { useParams } from 'react-router';
import type { RecordId, RecordJson, RelationJson, ResourceMeta } from '#api/core';
import type { OffReason, RunResult, SchedulerJson, StepJson } from '#api/scheduler';
import { useApi, useResource } from '#ui';

export const KINDS = ['schedules', 'triggers', 'scripts'] as const;
export type Kind = (typeof KINDS)[number];

/** A script, a schedule or a trigger. Each has only its own fields. */
export interface Runnable extends RecordJson {
  name: string;
  lastResult: RunResult | null;
  updatedAt: string;
  updatedBy: string;
  task: string;
  then: StepJson[];
  script: RelationJson;
  enabled: boolean;
  offReason: OffReason | null;
  runAs: string;
  cron: string;
  timeZone: string;
  nextRunAt: string | null;
  resource: string;
  event: string;
  transition: string | null;
  fields: string[] | null;
}

export function schedulerRoute(kind: Kind, id?: RecordId): string {
  return id === undefined ? `/scheduler/${kind}` : `/scheduler/${kind}/${id}`;
}

/** The kind that the address names, if the user may read it. */
export function useKind(): { kind: Kind; resource: ResourceMeta } | undefined {
  const { kind: named = 'schedules' } = useParams();
  const kind = KINDS.find((each) => each === named);
  const resource = useResource(kind);
  return kind && resource && { kind, resource };
}

export function useScheduler(): ReturnType<typeof useApi<SchedulerJson>> {
  return useApi<SchedulerJson>('_keelson/scheduler');
}

export function fieldLabel({ fields }: ResourceMeta, name: string): string {
  return fields.find((field) => field.name === name)?.label ?? name;
}

export function choiceLabel({ fields }: ResourceMeta, name: string, value: string): string {
  const choices = fields.find((field) => field.name === name)?.choices;
  return choices?.find((choice) => choice.value === value)?.label ?? value;
}
