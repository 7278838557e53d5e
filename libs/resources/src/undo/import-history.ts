import { Injectable } from '@nestjs/common';
import {
  type Change,
  Clock,
  Directory,
  Extensions,
  Problem,
  type Resource,
  Resources,
  type Sql,
  sql,
  UnitOfWork,
} from 'keelson/core';
import type { HeldJson } from '../../../core/src/api.js';
import { displayNamesOf, pageOf } from '../../../core/src/internal.js';
import type { ImportCounts, ImportJson, ImportKind, ImportsJson } from '../api.js';
import { digestedColumns } from './columns.js';
import { Dependents } from './dependents.js';
import { Differences } from './differences.js';
import { Recording } from './recording.js';
import { UndoWindow } from './undo-window.js';

/** Undoing needs the permission that the import or the bulk change needed. */
export const operationOf = { import: 'import', bulk: 'update' } as const;

export interface Summary {
  readonly kind: ImportKind;
  readonly fileName?: string;
  readonly counts: ImportCounts;
}

export interface PastImport {
  readonly id: string;
  readonly kind: ImportKind;
  readonly resource: string;
  readonly at: Date;
  readonly user: string;
  readonly fileName: string | null;
  readonly counts: ImportCounts;
  readonly digestedColumns: string[];
  /** The records in which its held changes wait. */
  readonly waiting: Omit<HeldJson, 'message'>[];
  readonly canUndo: boolean;
  readonly undoneAt: Date | null;
  readonly undoneBy: string | null;
}

const COLUMNS = sql.raw(`id, kind, resource, at, user_name AS user, file_name AS "fileName", counts, waiting,
  digested_columns AS "digestedColumns", can_undo AS "canUndo", undone_at AS "undoneAt", undone_by AS "undoneBy"`);

/** The list of imports and bulk changes. */
@Injectable()
export class ImportHistory {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly extensions: Extensions,
    private readonly clock: Clock,
    private readonly window: UndoWindow,
    private readonly dependents: Dependents,
    private readonly differences: Differences,
  ) {}

  begin(resource: Resource): Recording {
    return new Recording(this.unit, this.differences, resource);
  }

  /** Adds an import whose changes are written and whose rules have run, and returns its id. */
  async add(recording: Recording, changes: readonly Change[], summary: Summary): Promise<string> {
    const { resource } = recording;
    const { actor } = this.unit;
    const now = this.clock.now();
    const canUndo = changes.length > 0 && this.window.isOpenFor(now);
    const waiting = changes.flatMap(({ held }) => (held ? { resource: held.resource, id: held.id } : []));
    const [added] = await this.unit.query<{ id: string }>(sql`
      INSERT INTO keelson_imports (kind, resource, at, user_id, user_name, file_name, counts, digested_columns, waiting, can_undo)
      VALUES (${summary.kind}, ${resource.name}, ${now}, ${actor.id}, ${actor.name}, ${cleanName(summary.fileName)},
        ${JSON.stringify(summary.counts)}, ${digestedColumns(resource)}, ${JSON.stringify(waiting)}, ${canUndo})
      RETURNING id`);
    const { id } = added!;
    if (!canUndo) return id;
    const created = await recording.store(id, changes);
    const derived = await this.dependents.digestsOfDerived(resource, created);
    if (derived.length > 0)
      await this.unit.query(sql`UPDATE keelson_imports SET derived_digests = ${derived} WHERE id = ${id}`);
    return id;
  }

  /** Newest first. */
  async list(query: { resource?: string; cursor?: string; limit: number }): Promise<ImportsJson> {
    const { resource, cursor, limit } = query;
    await this.unit.query(this.window.expiry());
    const where = sql.and(
      this.visible(),
      !resource || sql`resource = ${resource}`,
      !cursor || sql`id < ${cursor}`,
    );
    const { items, nextCursor } = pageOf(
      await this.unit.query<PastImport>(
        sql`SELECT ${COLUMNS} FROM keelson_imports WHERE ${where} ORDER BY id DESC LIMIT ${limit + 1}`,
      ),
      limit,
    );
    const names = await displayNamesOf(
      this.extensions.optional(Directory),
      items.flatMap(({ user, undoneBy }) => [user, undoneBy ?? user]),
    );
    return { items: items.map((each) => this.describe(each, names)), nextCursor };
  }

  /** Locks an import that the actor may know of, or throws a 404. */
  async lock(id: string): Promise<PastImport> {
    if (!/^\d{1,18}$/.test(id)) throw Problem.notFound();
    const [found] = await this.unit.query<PastImport>(
      sql`SELECT ${COLUMNS} FROM keelson_imports WHERE id = ${id} AND ${this.visible()} FOR UPDATE`,
    );
    if (!found) throw Problem.notFound();
    return found;
  }

  /** Deletes the old values, except those of the records that a later undo may yet take back. */
  async markUndone(id: string, remaining: readonly string[]): Promise<void> {
    await this.unit.query(sql`
      DELETE FROM keelson_import_records WHERE import_id = ${id} AND record NOT IN (SELECT unnest(${remaining}::text[]))`);
    await this.unit.query(sql`
      UPDATE keelson_imports SET undone_at = ${this.clock.now()}, undone_by = ${this.unit.actor.name},
        can_undo = ${remaining.length > 0}, waiting = '[]'
      WHERE id = ${id}`);
  }

  /** Other people's imports tell of records, so they show only to someone whose scope is the whole resource. */
  private visible(): Sql {
    const { actor } = this.unit;
    const conditions = this.resources.all.flatMap((resource) => {
      const { scope, asksReason } = resource.declaration;
      const seesAll = !asksReason && (scope?.(resource.columns(), actor) ?? true) === true;
      return Object.entries(operationOf)
        .filter(([, operation]) => resource.allows(actor, operation))
        .map(([kind]) =>
          sql.and(sql`resource = ${resource.name} AND kind = ${kind}`, seesAll || sql`user_id = ${actor.id}`),
        );
    });
    return sql.or(...conditions);
  }

  private describe(past: PastImport, names: Record<string, string>): ImportJson {
    const { id, kind, resource, at, user, fileName, counts, canUndo, undoneAt, undoneBy } = past;
    return {
      id,
      kind,
      resource,
      at: at.toISOString(),
      user,
      userLabel: names[user] ?? user,
      fileName,
      ...counts,
      undoableUntil: canUndo && this.window.isOpenFor(at) ? this.window.endOf(at).toISOString() : null,
      undoneAt: undoneAt?.toISOString() ?? null,
      undoneByLabel: undoneBy && (names[undoneBy] ?? undoneBy),
    };
  }
}

/** The sender chooses the name, and no name should fail an import. */
function cleanName(name = ''): string | null {
  return name.replace(/[\p{Cc}\p{Cs}]/gu, '').replace(/^(.{255}).+/u, '$1') || null;
}
