import { sql } from 'keelson/core';
import { z } from 'zod';
import { checkWorkflow } from './check-workflow.js';
import type { Move } from './hooks.js';
import { type StateOf, workflow } from './workflow.js';

const start = workflow(['draft', 'submitted']);
const submit = { from: 'draft', to: 'submitted', permission: 'claim.request' } as const;

describe('the check of a workflow', () => {
  it('passes one name declared from different states', () => {
    const flow = start
      .transition('flip', submit)
      .transition('flip', { ...submit, from: 'submitted', to: 'draft' });
    expect(checkWorkflow(flow)).toEqual([]);
  });

  it.each([
    ['a malformed permission', start.transition('submit', { ...submit, permission: 'Request' }), /"Request"/],
    [
      'a malformed permission of a step',
      start.transition('submit', { ...submit, steps: [{ name: 'lead', permission: 'claim approve' }] }),
      /"claim approve"/,
    ],
    [
      'a transition declared twice from one state',
      start.transition('submit', submit).transition('submit', { ...submit, from: ['submitted', 'draft'] }),
      /"submit" is declared twice from "draft"/,
    ],
    [
      'a state that only leads to itself',
      start.transition('loop', { ...submit, from: 'submitted' }),
      /No transition leads to the state "submitted"/,
    ],
    [
      'two steps of one name',
      start.transition('submit', { ...submit, steps: [{ name: 'lead' }, { name: 'lead' }] }),
      /two steps named "lead"/,
    ],
    [
      'a refusal of what is not an approval',
      start
        .transition('submit', submit)
        .transition('reject', { from: 'draft', to: 'draft', declines: 'submit' }),
      /declines "submit", which is not an approval/,
    ],
    ['a name that no URL can hold', start.transition('send/in', submit), /cannot be part of a URL/],
  ])('reports %s', (_, flow, message) => {
    expect(checkWorkflow(flow)).toEqual([expect.stringMatching(message)]);
  });
});

describe('the types of a workflow', () => {
  const flow = start.of<Claim>().transition('submit', {
    ...submit,
    by: (claim, actor) => sql`${claim.ownerId} = ${actor.id}`,
    input: z.object({ payOn: z.iso.date() }),
  });
  class Claim {
    ownerId: string;
    state: StateOf<typeof flow>;
  }

  it('refuse a misspelt state, which the check reports too', () => {
    // @ts-expect-error -- there is no such state
    const misspelt = flow.transition('undo', { ...submit, to: 'drfat' });
    expect(checkWorkflow(misspelt)).toEqual(['"undo" names "drfat", which is not a state.']);
  });

  it('refuse a misspelt transition, which the check reports too', () => {
    // @ts-expect-error -- there is no such transition
    const misspelt = flow.transition('reject', { from: 'draft', to: 'draft', declines: 'sumbit' });
    expect(checkWorkflow(misspelt)).toHaveLength(1);
  });

  it('give hooks the input of their transition', () => {
    const input: Move<typeof flow, 'submit'>['input'] = { payOn: '2027-03-22' };
    expect(flow.transitions[0]?.input?.parse(input)).toEqual(input);
  });
});
