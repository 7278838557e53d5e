import { type Actor, can, type Sql, sql } from 'keelson/core';

interface Owned {
  readonly ownerId: Sql;
}

/** The actor's id is compared as text, since jobs and commands have ids that are no UUID. */
export function isOwner({ ownerId }: Owned, actor: Actor): Sql {
  return sql`${ownerId}::text = ${actor.id}`;
}

/** The whole team sees every record; its owner and the sales lead change it. */
export function isOwnerOrLead(row: Owned, actor: Actor): Sql | true {
  return can(actor, 'crm.manage_all') || isOwner(row, actor);
}
