import type { Actor, DirectoryUser } from 'keelson/core';

/** Keeps delegations inside an app's own limits, such as a user's offices. Providing it is optional. */
export abstract class DelegationScope {
  /** Returns those of the users whose delegations the actor may see, add and end with `delegation.manage`. */
  abstract managed(actor: Actor, users: readonly DirectoryUser[]): Promise<readonly DirectoryUser[]>;
  /** Returns the user with as much of their rights as pass to this delegate. */
  abstract passedOn(user: DirectoryUser, delegate: DirectoryUser): DirectoryUser;
}
