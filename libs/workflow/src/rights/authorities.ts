import { Injectable } from '@nestjs/common';
import {
  type Actor,
  actorOf,
  type Call,
  CallCheck,
  Contributes,
  type HttpCall,
  type Sql,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { Delegations } from '../delegation/delegations.js';
import type { Flow } from '../flows/flow.js';
import { Flows } from '../flows/flows.js';
import { LaterApprovers } from './later-approvers.js';
import { Rights } from './rights.js';
import { holderOf, type Authority } from './authority.js';

/** Finds whose delegate the caller is, and lets them open the records that wait for those people. */
@Injectable()
@Contributes(CallCheck)
export class Authorities implements CallCheck {
  readonly stage = 'afterAccess';
  private readonly known = new WeakMap<Call, { actor: Actor; authorities: Authority[] }>();

  constructor(
    private readonly unit: UnitOfWork,
    private readonly flows: Flows,
    private readonly delegations: Delegations,
    private readonly laterApprovers: LaterApprovers,
  ) {}

  /** A delegate can open one record. Lists, exports and saves keep to their own scope. */
  async check({ route: { resource, access }, request }: HttpCall): Promise<void> {
    const readsOne = access?.type === 'resource' && access.operation === 'read' && 'id' in request.params;
    if (readsOne && resource && this.flows.named(resource.name)?.approvals.length) await this.ofCaller();
  }

  /** The caller's own authority comes first. */
  async ofCaller(): Promise<Authority[]> {
    const { call } = this.unit;
    const known = this.known.get(call);
    if (known?.actor === call.actor) return known.authorities;
    const authorities = await this.find();
    this.known.set(call, { actor: call.actor, authorities });
    return authorities;
  }

  private async find(): Promise<Authority[]> {
    const { actor } = this.unit;
    const absent = (await this.delegations.heldBy(actor.id)).map(({ user }) => actorOf(user, actor.via));
    const laterApprovers = await this.laterApprovers.relevantTo([actor, ...absent]);
    const delegated = absent.map((onBehalfOf) => ({ actor, onBehalfOf, laterApprovers }));
    if (delegated.length > 0) {
      const lent = this.flows.all.map(
        (flow) => [flow.resource.name, (alias: string) => delegatedRows(flow, delegated, alias)] as const,
      );
      this.unit.lend(new Map(lent));
    }
    return [{ actor, laterApprovers }, ...delegated];
  }
}

/** The rows that wait for those who delegated, and those that the delegate has decided for them. */
function delegatedRows(flow: Flow, authorities: readonly Authority[], alias: string): Sql {
  const rights = new Rights(flow, alias);
  return sql.or(
    ...authorities.flatMap((authority) => [
      sql.and(
        sql.or(...rights.candidatesFor(authority)),
        rights.progress.knowing(sql.or(...rights.waitingFor(authority))),
      ),
      sql`EXISTS (SELECT ${rights.progress.moves()}
        AND move.user_id = ${authority.actor.id} AND move.on_behalf_of_id = ${holderOf(authority).id})`,
    ]),
  );
}
