import type { Actor, DirectoryUser } from 'keelson/core';

/** Narrows `delegation.manage` to some people's approvals. Without a provider of it, that covers everyone's. */
export abstract class DelegationScope {
  /** Returns those of the users whose delegations the actor may see, add and end. */
  abstract narrow(actor: Actor, users: readonly DirectoryUser[]): Promise<readonly DirectoryUser[]>;
}
