import type { FieldMeta, ProblemJson, RecordJson } from 'keelson/core';
import { z } from 'zod';
import type { DelegationJson, InboxJson, OutcomeJson, TransitionJson, WorkflowJson } from './api.js';

const recordId = z.union([z.string(), z.int()]);
const instant = z.iso.datetime();

/** An object that the OpenAPI document describes elsewhere. */
function described<Shape>(description: string): z.ZodType<Shape> {
  return z.looseObject({}).describe(description) as z.ZodType as z.ZodType<Shape>;
}

const transition: z.ZodType<TransitionJson> = z.object({
  name: z.string(),
  label: z.string(),
  to: z.string(),
  role: z.enum(['approval', 'refusal', 'action']),
  comment: z.enum(['optional', 'required']),
  inputs: z.array(described<FieldMeta>('A field, as in /_keelson/meta')),
  onBehalfOf: z.string().optional(),
});

export const workflowAnswer: z.ZodType<WorkflowJson> = z.object({
  version: z.int().optional(),
  transitions: z.array(transition),
  steps: z.array(
    z.object({
      name: z.string(),
      label: z.string(),
      status: z.enum(['approved', 'current', 'later']),
      by: z.string().optional(),
    }),
  ),
  history: z.array(
    z.object({
      id: z.string(),
      at: instant,
      transition: z.string(),
      label: z.string(),
      step: z.string().optional(),
      from: z.string(),
      to: z.string(),
      by: z.string(),
      onBehalfOf: z.string().optional(),
      comment: z.string().optional(),
    }),
  ),
});

const factValue = z.union([
  z.string(),
  z.number(),
  z.object({ amount: z.string(), currency: z.string() }),
  z.object({ start: z.iso.date(), end: z.iso.date() }),
]);

export const inboxAnswer: z.ZodType<InboxJson> = z.object({
  items: z.array(
    z.object({
      resource: z.string(),
      id: recordId,
      version: z.int().optional(),
      title: z.string(),
      state: z.string(),
      step: z.string().optional(),
      submitted: z.object({ at: instant, by: z.string(), comment: z.string().optional() }).optional(),
      record: described<RecordJson>('The record, as its resource answers it').optional(),
      facts: z.array(z.object({ label: z.string(), value: factValue, warning: z.boolean().optional() })),
      transitions: z.array(transition),
    }),
  ),
  nextCursor: z.string().nullable(),
});

const decided = z.object({ resource: z.string(), id: recordId });

export const outcomesAnswer: z.ZodType<{ outcomes: OutcomeJson[] }> = z.object({
  outcomes: z.array(
    z.union([
      decided.extend({ ok: z.literal(true), state: z.string(), complete: z.boolean() }),
      decided.extend({ ok: z.literal(false), problem: described<ProblemJson>('A problem') }),
    ]),
  ),
});

const person = z.object({ name: z.string(), displayName: z.string() });

export const delegationAnswer: z.ZodType<DelegationJson> = z.object({
  id: z.uuid(),
  user: person,
  delegate: person,
  startDate: z.iso.date(),
  endDate: z.iso.date(),
  active: z.boolean(),
});

export const delegationsAnswer = z.object({ items: z.array(delegationAnswer) });

export const peopleAnswer = z.object({ items: z.array(z.object({ id: z.string(), label: z.string() })) });
