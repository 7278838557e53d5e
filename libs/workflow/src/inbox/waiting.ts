import { Problem, type Sql, sql } from 'keelson/core';
import { ROW } from '../../../core/src/internal.js';
import type { Flow } from '../flows/flow.js';
import { Rights } from '../rights/rights.js';
import type { Authority } from '../rights/authority.js';

/** A record's place in an inbox. `position` is the id of the move that submitted it, or follows from a task's date. */
export interface Place {
  readonly position: string;
  readonly resource: string;
  readonly id: string;
}

/** Above the id of any move, so that a long list of tasks never hides a decision. */
const AFTER_DECISIONS = sql`100000000000000000`;

/** A query for the first places of all that waits for the authorities. Nothing if they approve nothing. */
export function waitingQuery(
  flows: readonly Flow[],
  authorities: readonly Authority[],
  limit: number,
  after?: Place,
): Sql | undefined {
  const beyond =
    !after || sql`(position, resource, id) > (${after.position}, ${after.resource}, ${after.id})`;
  const branches = flows.flatMap((flow) => {
    const { resource } = flow;
    const rights = new Rights(flow);
    const candidates = authorities
      .flatMap((authority) => rights.candidatesFor(authority))
      .map(
        (condition) => sql`
          SELECT ${positionOf(flow, rights)} AS position, ${resource.name}::text AS resource,
            ${resource.id()}::text AS id, ${resource.id()} AS key
          FROM ${resource.from()} WHERE ${condition}`,
      );
    if (candidates.length === 0) return [];
    const waits = rights.progress.knowing(
      sql.or(...authorities.flatMap((authority) => rights.waitingFor(authority))),
    );
    // The offsets have PostgreSQL sort first, and try the costly rules only until the page is full.
    return sql`(
      SELECT position, resource, id FROM (${sql.join(candidates, ' UNION ')} ORDER BY position, id OFFSET 0) candidate
      WHERE ${beyond}
        AND EXISTS (SELECT FROM ${resource.from()} WHERE ${resource.id()} = candidate.key AND ${waits} OFFSET 0)
      ORDER BY position, id LIMIT ${limit})`;
  });
  if (branches.length === 0) return undefined;
  return sql`SELECT * FROM (${sql.join(branches, ' UNION ALL ')}) waiting ORDER BY position, resource, id LIMIT ${limit}`;
}

function positionOf(flow: Flow, rights: Rights): Sql {
  const ofTasks = flow.approvals.flatMap(({ transition, from }) => {
    const due = rights.due(transition);
    return due
      ? sql`CASE WHEN ${flow.state(ROW)} = ${from} THEN ${AFTER_DECISIONS} + (${due} - DATE '0001-01-01') END`
      : [];
  });
  return sql`coalesce(${sql.join([...ofTasks, rights.progress.submission('id')])}, 0)`;
}

export function cursorOf({ position, resource, id }: Place): string {
  return Buffer.from(`${position} ${resource} ${id}`).toString('base64url');
}

export function placeOf(cursor: string): Place {
  const [, position, resource, id] =
    /^(\d{1,18}) ([a-z0-9-]+) ([^\0]+)$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (!position || !resource || !id) throw Problem.invalid({ field: 'cursor', code: 'cursor' });
  return { position, resource, id };
}
