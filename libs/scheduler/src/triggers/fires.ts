import type { RecordChange } from 'keelson/audit';
import type { TriggerEvent } from '../api.js';
import type { Trigger } from './trigger.entity.js';

type Condition = Pick<Trigger, 'event' | 'transition' | 'fields'>;

const eventsByOperation: Record<RecordChange['operation'], TriggerEvent> = {
  create: 'created',
  restore: 'created',
  update: 'changed',
  delete: 'deleted',
};

/** Whether a change is the event that a trigger waits for. */
export function fires({ event, transition, fields }: Condition, change: RecordChange): boolean {
  const happened = eventsByOperation[change.operation];
  const taken = change.transition;
  if (event === 'transitioned')
    return happened === 'changed' && !!taken && !taken.pending && taken.name === (transition ?? taken.name);
  if (event !== 'changed' || happened !== 'changed') return event === happened;
  if (!fields) return !taken && change.fields.length > 0;
  // Whoever names a field means every change to it: in a transition too, and inside child rows (`lines.0.amount`).
  return change.fields.some(({ field }) => fields.some((name) => `${field}.`.startsWith(`${name}.`)));
}
