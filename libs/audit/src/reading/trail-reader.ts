import { Injectable } from '@nestjs/common';
import {
  type ListJson,
  type ListQuery,
  Problem,
  type Resource,
  type Sql,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { pageOf } from '../../../core/src/internal.js';
import type { AuditEntryJson } from '../api.js';
import { EntryPresenter } from './entry-presenter.js';
import { RecordAccess } from './record-access.js';
import { hasKeyAmong } from './record-keys.js';
import { matches, pinned, readCursor, readEntryId, trailFilter } from './trail-filter.js';
import { TrailSearch } from './trail-search.js';
import { VisibleEntries, type VisibleRow } from './visible-entries.js';

export interface Paging {
  readonly limit: number;
  readonly cursor?: string;
  readonly oldestFirst?: boolean;
}

/** Reads the trail as the current actor. Its conditions are on the rows of `VisibleEntries`. */
@Injectable()
export class TrailReader {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly presenter: EntryPresenter,
    private readonly access: RecordAccess,
    private readonly search: TrailSearch,
  ) {}

  async list(query: ListQuery, labels: boolean): Promise<ListJson<AuditEntryJson>> {
    const where = await this.matching(query);
    // A filter on one record opens its history. A mixed list withholds entries instead, and stays usable.
    if (pinned(query, 'record') !== undefined) await this.requireReasons(where);
    const page = await this.page(where, pagingOf(query));
    const items = await this.presenter.present(page.items, labels ? 'entries' : 'none');
    return { ...page, items, total: query.total ? (await this.count(where)).count : undefined };
  }

  async entry(id: string): Promise<AuditEntryJson> {
    const where = sql`entry.id = ${readEntryId(id)}`;
    await this.requireReasons(where);
    const [entry] = await this.presenter.present((await this.page(where, { limit: 1 })).items, 'reads');
    if (!entry) throw Problem.notFound();
    return entry;
  }

  /** What was done to a record, for anyone who may read it. Who looked at it is for the trail's readers. */
  async history(resource: Resource, id: string, paging: Paging): Promise<ListJson<AuditEntryJson>> {
    const found = await this.unit.read(
      sql`SELECT FROM ${resource.from()} WHERE ${sql.and(hasKeyAmong(resource, [id]), resource.scopeWithDelegated(this.unit.actor))}`,
    );
    if (found.length === 0) throw Problem.notFound();
    const page = await this.page(
      sql.and(
        matches((row) => sql`${row}.record = ${id}`),
        sql`entry.model = ${resource.model.name} AND entry.ok AND entry.kind <> 'read'`,
        sql`cardinality(entry.fields) > 0 OR entry.operation IS NOT NULL OR entry.kind IN ('action', 'transition')`,
      ),
      paging,
      resource.model.name,
    );
    const items = (await this.presenter.present(page.items, 'entries'))
      .filter(
        ({ kind, operation, changes }) =>
          changes.length > 0 ||
          (operation !== 'update' && operation !== undefined) ||
          kind === 'action' ||
          kind === 'transition',
      )
      .map((entry) => ({ ...entry, details: undefined }));
    return { ...page, items };
  }

  /** The reasons on these entries that the actor may see, by entry, without asking the actor for their own. */
  async reasons(ids: readonly string[]): Promise<Map<string, string>> {
    const where = sql`entry.id = ANY (${ids}) AND entry.reason IS NOT NULL`;
    const rows = await this.unit.query<{ id: string; reason: string }>(
      sql`SELECT entry.id, entry.reason ${this.source(where, { assumeReasons: true })}`,
    );
    return new Map(rows.map(({ id, reason }) => [id, reason]));
  }

  async matching(query: ListQuery): Promise<Sql> {
    const filter = trailFilter(query, this.unit.call.timeZone);
    return sql.and(filter, query.search === undefined || (await this.search.condition(query.search)));
  }

  async page(
    where: Sql,
    { limit, cursor, oldestFirst }: Paging,
    onlyModel?: string,
  ): Promise<ListJson<VisibleRow>> {
    const last = readCursor(cursor);
    const beyond = last === undefined || (oldestFirst ? sql`entry.id > ${last}` : sql`entry.id < ${last}`);
    const rows = await this.unit.query<VisibleRow>(sql`
      SELECT entry.* ${this.source(sql.and(where, beyond), { onlyModel })}
      ORDER BY entry.id ${sql.raw(oldestFirst ? 'ASC' : 'DESC')} LIMIT ${limit + 1}`);
    return pageOf(rows, limit);
  }

  /** How many entries match, up to a limit, and the newest of those. */
  async count(where: Sql, limit?: number): Promise<{ count: number; last: string | null }> {
    const [row] = await this.unit.query<{ count: string; last: string | null }>(sql`
      SELECT count(*), max(id) AS last FROM (SELECT entry.id ${this.source(where)} LIMIT ${limit}) AS matching`);
    return { count: Number(row?.count), last: row?.last ?? null };
  }

  /** Throws `reason_required` if only a reason stands between the actor and a matching entry. */
  private async requireReasons(where: Sql): Promise<void> {
    const locked = this.access.rights().resources.filter((each) => each.hasPermission && each.needsReason);
    if (locked.length === 0) return;
    const opened = sql`entry.model = ANY (${locked.map((each) => each.model)}) AND NOT entry.withheld`;
    const [row] = await this.unit.query<{ model: string }>(
      sql`SELECT entry.model ${this.source(sql.and(where, opened), { assumeReasons: true })} LIMIT 1`,
    );
    if (row) this.access.requireReason(row.model);
  }

  private source(where: Sql, options: { assumeReasons?: boolean; onlyModel?: string } = {}): Sql {
    return new VisibleEntries(this.access.rights(options), options.onlyModel).source(where);
  }
}

export function pagingOf({ limit, cursor, sort }: ListQuery): Paging {
  return { limit, cursor, oldestFirst: sort[0]?.descending === false };
}
