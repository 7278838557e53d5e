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
import { Rights } from './rights.js';
import { holderOf, type Seat } from './seat.js';

/** Finds whom the caller stands in for, and lends them the records that wait for those people. */
@Injectable()
@Contributes(CallCheck)
export class Seats implements CallCheck {
  readonly stage = 'afterAccess';
  private readonly known = new WeakMap<Call, { actor: Actor; seats: Seat[] }>();

  constructor(
    private readonly unit: UnitOfWork,
    private readonly flows: Flows,
    private readonly delegations: Delegations,
  ) {}

  /** A delegate can open one record. Lists, exports and saves keep to their own scope. */
  async check({ route: { resource, access }, request }: HttpCall): Promise<void> {
    const readsOne = access?.type === 'resource' && access.operation === 'read' && 'id' in request.params;
    if (readsOne && resource && this.flows.named(resource.name)?.approvals.length) await this.ofCaller();
  }

  /** The caller's own seat comes first. */
  async ofCaller(): Promise<Seat[]> {
    const { call } = this.unit;
    const known = this.known.get(call);
    if (known?.actor === call.actor) return known.seats;
    const seats = await this.find();
    this.known.set(call, { actor: call.actor, seats });
    return seats;
  }

  private async find(): Promise<Seat[]> {
    const { actor } = this.unit;
    const delegated = (await this.delegations.heldBy(actor.id)).map(({ user }) => ({
      actor,
      onBehalfOf: actorOf(user, actor.via),
    }));
    if (delegated.length > 0) {
      const lent = this.flows.all.map(
        (flow) => [flow.resource.name, (alias: string) => lentRows(flow, delegated, alias)] as const,
      );
      this.unit.lend(new Map(lent));
    }
    return [{ actor }, ...delegated];
  }
}

/** What waits for the people whom a delegate stands in for, and what the delegate has decided for them. */
function lentRows(flow: Flow, seats: readonly Seat[], alias: string): Sql {
  const rights = new Rights(flow, alias);
  return sql.or(
    ...seats.flatMap((seat) => [
      ...rights.waitingFor(seat),
      sql`EXISTS (SELECT ${rights.moves()}
        AND move.user_id = ${seat.actor.id} AND move.on_behalf_of_id = ${holderOf(seat).id})`,
    ]),
  );
}
