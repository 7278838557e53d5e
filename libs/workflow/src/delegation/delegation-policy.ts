import { Inject, Injectable } from '@nestjs/common';
import {
  type Actor,
  can,
  Contributes,
  Directory,
  type DirectoryUser,
  Extensions,
  MetaSource,
  Problem,
} from 'keelson/core';
import type { WorkflowMeta } from '../api.js';
import { Flows } from '../flows/flows.js';
import { isPermitted } from '../rights/rights.js';
import { WORKFLOW_OPTIONS, type WorkflowSettings } from '../workflow.options.js';
import { DelegationScope } from './delegation-scope.js';

/** Lets its holder see, add and end anyone's delegations, as when an approver falls ill. */
export const MANAGE_DELEGATIONS = 'delegation.manage';

/** Whose approvals someone may hand over. */
@Injectable()
@Contributes(MetaSource)
export class DelegationPolicy implements MetaSource {
  readonly module = 'workflow';

  constructor(
    @Inject(WORKFLOW_OPTIONS) private readonly options: WorkflowSettings,
    private readonly extensions: Extensions,
    private readonly flows: Flows,
  ) {}

  describe(actor: Actor): WorkflowMeta {
    if (!this.options.delegation || !this.extensions.optional(Directory)) return {};
    if (can(actor, MANAGE_DELEGATIONS)) return { delegates: 'anyone' };
    const approves = this.flows.all.some(({ approvals }) =>
      approvals.some((edge) => !edge.transition.task && isPermitted(edge, { actor })),
    );
    return { delegates: approves ? 'self' : 'nobody' };
  }

  /** The ids of those of the users whose delegations the actor manages. */
  async managedAmong(actor: Actor, users: readonly DirectoryUser[]): Promise<Set<string>> {
    if (!can(actor, MANAGE_DELEGATIONS)) return new Set();
    const managed = (await this.extensions.optional(DelegationScope)?.managed(actor, users)) ?? users;
    return new Set(managed.map(({ id }) => id));
  }

  /** The directory, for an actor who may choose people from it. */
  directoryFor(actor: Actor): Directory {
    const directory = this.extensions.optional(Directory);
    const { delegates = 'nobody' } = this.describe(actor);
    if (!directory || delegates === 'nobody') throw Problem.forbidden();
    return directory;
  }
}
