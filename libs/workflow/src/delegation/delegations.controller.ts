import { Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import {
  type Actor,
  can,
  CurrentActor,
  Describe,
  type DirectoryUser,
  isCalendarDate,
  JsonBody,
  Problem,
  QueryInput,
  SignedIn,
  sql,
} from 'keelson/core';
import { z } from 'zod';
import type { RelationJson } from '../../../core/src/api.js';
import { KeelsonController } from '../../../core/src/internal.js';
import {
  type DelegationJson,
  delegationSchema,
  delegationsSchema,
  peopleSchema,
  type PersonJson,
} from '../api.js';
import { DelegationPolicy, MANAGE_DELEGATIONS } from './delegation-policy.js';
import { DelegationStore } from './delegation-store.js';
import { Delegations, type StandIn } from './delegations.js';

const PEOPLE_SHOWN = 20;
/** More than are shown, because the app's rule may leave many out. */
const PEOPLE_SEARCHED = 200;

const name = z.string().max(200);
const date = z.string().refine(isCalendarDate, 'not_date');
const newDelegation = z.strictObject({
  user: name.optional(),
  delegate: name,
  startDate: date,
  endDate: date,
});
const peopleQuery = z.strictObject({ q: name.default('') });

@KeelsonController('delegations')
@SignedIn()
export class DelegationsController {
  constructor(
    private readonly delegations: Delegations,
    private readonly store: DelegationStore,
    private readonly policy: DelegationPolicy,
  ) {}

  @Get()
  @Describe(
    'Present and future delegations that the caller gave or holds, and with delegation.manage those that they manage',
    delegationsSchema,
  )
  async list(@CurrentActor() actor: Actor): Promise<{ items: DelegationJson[] }> {
    return { items: (await this.shownTo(actor)).map(delegationJson) };
  }

  @Get('people')
  @Describe('Users who could be a delegate. The id of each is their user name', peopleSchema)
  async people(
    @CurrentActor() actor: Actor,
    @QueryInput(peopleQuery) { q }: z.output<typeof peopleQuery>,
  ): Promise<{ items: RelationJson[] }> {
    const directory = this.policy.directoryFor(actor);
    const found = (await directory.search?.(q, PEOPLE_SEARCHED)) ?? [await directory.byName(q)];
    // Whoever manages delegations picks both people from this list, so the rule cannot be applied yet.
    const user = can(actor, MANAGE_DELEGATIONS) ? undefined : await directory.byId(actor.id);
    const items: RelationJson[] = [];
    for (const person of found) {
      if (items.length === PEOPLE_SHOWN) break;
      if (person && (!user || (await this.delegations.allows(user, person))))
        items.push({ id: person.name, label: person.displayName });
    }
    return { items };
  }

  @Post()
  @Describe('Hand approvals over for some days. People are given by user name', delegationSchema)
  async add(
    @CurrentActor() actor: Actor,
    @JsonBody(newDelegation) body: z.output<typeof newDelegation>,
  ): Promise<DelegationJson> {
    const directory = this.policy.directoryFor(actor);
    const isOwn = (body.user ?? actor.name) === actor.name;
    if (!isOwn && !can(actor, MANAGE_DELEGATIONS)) throw Problem.forbidden();
    const user = await (isOwn ? directory.byId(actor.id) : directory.byName(body.user ?? ''));
    if (!user) throw Problem.invalid({ field: 'user', code: 'no_such_user' });
    if (!isOwn && !(await this.policy.managedAmong(actor, [user])).has(user.id))
      throw Problem.invalid({ field: 'user', code: 'delegation_not_managed' });
    const delegate = await directory.byName(body.delegate);
    if (!delegate) throw Problem.invalid({ field: 'delegate', code: 'no_such_user' });
    // Else managing delegations would be a way to take anyone's approvals.
    if (!isOwn && delegate.id === actor.id)
      throw Problem.invalid({ field: 'delegate', code: 'own_delegate' });
    return delegationJson(await this.delegations.add(user, delegate, body.startDate, body.endDate));
  }

  @Delete(':id')
  @HttpCode(204)
  @Describe('End a delegation that the caller gave or holds')
  async end(@CurrentActor() actor: Actor, @Param('id') id: string): Promise<void> {
    const shown = (await this.shownTo(actor)).map((each) => each.id);
    const mayEnd = sql`id = ANY(${shown}::uuid[]) OR ${actor.id} IN (user_id, delegate_id)`;
    const ended =
      z.guid().safeParse(id).success && (await this.store.remove(sql.and(sql`id = ${id}`, mayEnd)));
    if (!ended) throw Problem.notFound();
  }

  private async shownTo(actor: Actor): Promise<StandIn[]> {
    const found = await this.delegations.list(can(actor, MANAGE_DELEGATIONS) ? undefined : actor.id);
    const managed = await this.policy.managedAmong(
      actor,
      found.map(({ user }) => user),
    );
    return found.filter(
      ({ user, delegate }) => managed.has(user.id) || [user.id, delegate.id].includes(actor.id),
    );
  }
}

function delegationJson({ id, user, delegate, startDate, endDate, active }: StandIn): DelegationJson {
  return { id, user: personJson(user), delegate: personJson(delegate), startDate, endDate, active };
}

function personJson({ name, displayName }: DirectoryUser): PersonJson {
  return { name, displayName };
}
