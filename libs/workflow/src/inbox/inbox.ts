import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import type { InboxCardJson, InboxJson } from '../api.js';
import { Flows } from '../flows/flows.js';
import { Seats } from '../rights/seats.js';
import { Cards } from './cards.js';
import { cursorOf, type Place, placeOf, waitingQuery } from './waiting.js';

/** What waits for the caller, across all workflows. */
@Injectable()
export class Inbox {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly flows: Flows,
    private readonly seats: Seats,
    private readonly cards: Cards,
  ) {}

  async count(): Promise<number> {
    const waiting = waitingQuery(this.flows.all, await this.seats.ofCaller());
    if (!waiting) return 0;
    const [row] = await this.unit.read<{ count: number }>(
      sql`SELECT count(*)::int FROM (${waiting}) waiting`,
    );
    return row?.count ?? 0;
  }

  async page(limit: number, cursor?: string): Promise<InboxJson> {
    const found = await this.places(limit + 1, cursor === undefined ? undefined : placeOf(cursor));
    const places = found.slice(0, limit);
    const cards: InboxCardJson[] = [];
    for (const flow of this.flows.all) {
      const ids = places.filter(({ resource }) => resource === flow.resource.name).map(({ id }) => id);
      if (ids.length > 0) cards.push(...(await this.cards.of(flow, ids)));
    }
    const last = found.length > limit ? places.at(-1) : undefined;
    return {
      items: places.flatMap(({ resource, id }) =>
        cards.filter((card) => card.resource === resource && String(card.id) === id),
      ),
      nextCursor: last ? cursorOf(last) : null,
    };
  }

  private async places(limit: number, after?: Place): Promise<Place[]> {
    const waiting = waitingQuery(this.flows.all, await this.seats.ofCaller());
    if (!waiting) return [];
    return this.unit.read(sql`
      SELECT position, resource, id FROM (${waiting}) waiting
      WHERE ${after ? sql`(position, resource, id) > (${after.position}, ${after.resource}, ${after.id})` : true}
      ORDER BY position, resource, id LIMIT ${limit}`);
  }
}
