import { Inject, Injectable } from '@nestjs/common';
import { Clock, Directory, type DirectoryUser, Extensions, Problem, type Sql, sql } from 'keelson/core';
import { WORKFLOW_OPTIONS, type WorkflowSettings } from '../workflow.options.js';
import { DelegationScope } from './delegation-scope.js';
import { type Delegation, DelegationStore } from './delegation-store.js';

/** A delegation with its two people, both still in the directory. */
export interface StandIn extends Delegation {
  readonly user: DirectoryUser;
  readonly delegate: DirectoryUser;
  /** Whether today, in the time zone of the person who is away, is one of its days, and the app still allows it. */
  readonly active: boolean;
}

/** Dated hand-overs of one person's approvals to another. A delegate cannot pass them on. */
@Injectable()
export class Delegations {
  constructor(
    @Inject(WORKFLOW_OPTIONS) private readonly options: WorkflowSettings,
    private readonly extensions: Extensions,
    private readonly clock: Clock,
    private readonly store: DelegationStore,
  ) {}

  /** Both dates are included. It asks for no permission. */
  async add(
    user: DirectoryUser,
    delegate: DirectoryUser,
    startDate: string,
    endDate: string,
  ): Promise<StandIn> {
    if (user.id === delegate.id) throw Problem.invalid({ field: 'delegate', code: 'own_delegate' });
    if (!(await this.allows(user, delegate)))
      throw Problem.invalid({ field: 'delegate', code: 'delegate_not_allowed' });
    if (endDate < startDate) throw Problem.invalid({ field: 'endDate', code: 'delegation_reversed' });
    const today = this.clock.today(user.timeZone);
    if (endDate < today) throw Problem.invalid({ field: 'endDate', code: 'delegation_past' });
    const added = await this.store.add({ userId: user.id, delegateId: delegate.id, startDate, endDate });
    if (!added) throw Problem.invalid({ field: 'delegate', code: 'delegation_repeated' });
    return { ...added, user, delegate, active: startDate <= today };
  }

  /** Whether the app's `mayDelegate` rule lets the user name this delegate. */
  async allows(user: DirectoryUser, delegate: DirectoryUser): Promise<boolean> {
    return this.options.mayDelegate ? this.options.mayDelegate(user, delegate) : true;
  }

  /** Ends all that a user gave or holds, as when they leave. */
  async endFor(userId: string): Promise<void> {
    await this.store.remove(involving(userId));
  }

  /** Those in force today in which the user is the delegate. */
  async heldBy(userId: string): Promise<StandIn[]> {
    return this.inForce(sql`delegate_id = ${userId}`);
  }

  /** Those in force today that any of the users gave. */
  async givenBy(userIds: readonly string[]): Promise<StandIn[]> {
    return this.inForce(sql`user_id = ANY(${userIds})`);
  }

  /** The present and future ones: all of them, or those that one user gave or holds. */
  list(userId?: string): Promise<StandIn[]> {
    return this.find(userId === undefined ? sql`true` : involving(userId));
  }

  /** Each `user` has only the rights that pass to the delegate. */
  private async inForce(where: Sql): Promise<StandIn[]> {
    const scope = this.extensions.optional(DelegationScope);
    return (await this.find(where))
      .filter(({ active }) => active)
      .map((each) => ({ ...each, user: scope?.passedOn(each.user, each.delegate) ?? each.user }));
  }

  private async find(where: Sql): Promise<StandIn[]> {
    const directory = this.options.delegation ? this.extensions.optional(Directory) : undefined;
    if (!directory) return [];
    const found: StandIn[] = [];
    for (const delegation of await this.store.unexpired(where)) {
      const user = await directory.byId(delegation.userId);
      const delegate = await directory.byId(delegation.delegateId);
      const today = this.clock.today(user?.timeZone);
      if (!user || !delegate || today > delegation.endDate) continue;
      const active = delegation.startDate <= today && (await this.allows(user, delegate));
      found.push({ ...delegation, user, delegate, active });
    }
    return found;
  }
}

function involving(userId: string): Sql {
  return sql`user_id = ${userId} OR delegate_id = ${userId}`;
}
