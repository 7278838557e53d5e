import type { UseMutationResult, UseQueryResult } from '@tanstack/react-query';
import type { RecordJson, ResourceMeta } from '#api/core';
import type { TransitionJson, WorkflowJson } from '#api/workflow';
import { api } from '../api/client.js';
import { Problem } from '../api/problem.js';
import { refreshScreen, useAction, useApi } from '../api/queries.js';
import { recordPath } from '../app/meta.js';
import { useMessages } from './messages.js';

/** A record, at the version that the user sees. */
export interface Seen {
  resource: ResourceMeta;
  record: Pick<RecordJson, 'id' | 'version'>;
}

export interface Attempt {
  transition: TransitionJson;
  comment?: string;
  input?: Record<string, unknown>;
}

export type TransitionAction = UseMutationResult<RecordJson, Error, Attempt>;

export function useOffers({ resource, record }: Seen, enabled = true): UseQueryResult<WorkflowJson> {
  return useApi<WorkflowJson>(`${recordPath(resource, record.id)}/transitions`, { enabled });
}

export function stateLabel({ fields, stateField }: ResourceMeta, state: string): string {
  const choices = fields.find(({ name }) => name === stateField)?.choices;
  return choices?.find(({ value }) => value === state)?.label ?? state;
}

/** Gives the function that words what came of a transition. */
export function useResultText(): (
  resource: ResourceMeta,
  transition: TransitionJson,
  state: unknown,
) => string {
  const t = useMessages();
  return (resource, { to, role }, state) => {
    if (state !== to) return t.stepGiven;
    // A refusal can lead back to a state such as "Approved", which alone would read as the opposite.
    return (role === 'refusal' ? t.declined : t.nowIn)(stateLabel(resource, to));
  };
}

/** Whether the user must fill something in before it can be taken. */
export function needsForm({ comment, inputs }: TransitionJson): boolean {
  return comment === 'required' || inputs.some(({ required }) => required);
}

/** Takes transitions on a record. The caller shows the error. After a conflict, the screen shows what is true now. */
export function useTakeTransition(
  { resource, record }: Seen,
  onDone: (state: unknown, transition: TransitionJson) => void,
): TransitionAction {
  async function take({ transition, comment, input }: Attempt): Promise<RecordJson> {
    const path = `${recordPath(resource, record.id)}/transitions/${transition.name}`;
    try {
      return await api.post<RecordJson>(path, { comment, input, version: record.version });
    } catch (error) {
      if (error instanceof Problem && error.status === 409) void refreshScreen();
      throw error;
    }
  }
  return useAction(take, {
    inlineError: true,
    onSuccess: (moved, { transition }) => onDone(moved[resource.stateField ?? ''], transition),
  });
}
