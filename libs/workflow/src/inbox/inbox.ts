import { Injectable } from '@nestjs/common';
import { UnitOfWork } from 'keelson/core';
import type { InboxCardJson, InboxJson } from '../api.js';
import { Flows } from '../flows/flows.js';
import { Authorities } from '../rights/authorities.js';
import { Cards } from './cards.js';
import { cursorOf, type Place, placeOf, waitingQuery } from './waiting.js';

/** Every open page polls the count, so it stops here. */
const MAX_COUNT = 100;

/** What waits for the caller, across all workflows. */
@Injectable()
export class Inbox {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly flows: Flows,
    private readonly authorities: Authorities,
    private readonly cards: Cards,
  ) {}

  async count(): Promise<number> {
    return (await this.places(MAX_COUNT)).length;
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
    const waiting = waitingQuery(this.flows.all, await this.authorities.ofCaller(), limit, after);
    return waiting ? this.unit.query(waiting) : [];
  }
}
