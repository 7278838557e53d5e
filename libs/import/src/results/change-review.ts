import { Injectable } from '@nestjs/common';
import {
  Extensions,
  ReadLog,
  type RecordId,
  type Resource,
  Resources,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import type { RelationJson } from '../../../core/src/api.js';
import { type Collection, isCollection } from '../../../core/src/internal.js';
import { collectionNamed, type Item, readValue, Refusal } from '../../../resources/src/internal.js';
import type { ConflictJson, FieldChangeJson, ImportOptions, ImportResult, RowChangeJson } from '../api.js';
import type { Conflict } from '../rows/export-merge.js';
import type { ImportRow } from '../rows/import-row.js';
import type { AnyField } from '../table/map-columns.js';
import { isWithheld, type Outcome } from './describe-result.js';
import { shownList, shownValue } from './shown-value.js';

const PAGE = 100;
const CONFLICTS_SHOWN = 200;

export type Review = Pick<ImportResult, 'changes' | 'changesTotal' | 'conflicts' | 'conflictsTotal'>;

/** Shows the stored values that an import replaces. They are a read of the records, with its rights and its log. */
@Injectable()
export class ChangeReview {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly translator: Translator,
    private readonly extensions: Extensions,
  ) {}

  async of(outcome: Outcome, { changes: page = {} }: ImportOptions = {}): Promise<Review> {
    const { resource, rows, conflicts } = outcome;
    const { outcome: wanted, offset = 0, limit = PAGE } = page;
    const withheld = isWithheld(outcome);
    const listed = rows.filter((row) => {
      const changes = row.writes || row.held !== undefined;
      return !(changes && withheld) && (wanted ? row.outcome === wanted : changes);
    });
    // The undecided come first, so that deciding those shown brings up the next.
    const open = conflicts.filter(({ use }) => !use).slice(0, CONFLICTS_SHOWN);
    const decided = conflicts.filter(({ use }) => use).slice(0, CONFLICTS_SHOWN - open.length);

    const view = new RowView(resource, this.resources, this.mayRead(resource));
    const review = {
      changes: listed.slice(offset, offset + limit).map((row) => view.change(row)),
      changesTotal: listed.length,
      conflicts: [...open, ...decided]
        .sort((a, b) => a.row.number - b.row.number)
        .map((each) => view.conflict(each)),
      conflictsTotal: conflicts.length,
    };
    for (const [target, records] of view.records) await this.label(target, records);
    return review;
  }

  private mayRead(resource: Resource): boolean {
    const { reauth = [] } = resource.declaration;
    return (
      resource.allows(this.unit.actor, 'read') && (!reauth.includes('read') || reauth.includes('import'))
    );
  }

  /** Fills in the labels of the stored records that are shown, and logs the read. */
  private async label(target: Resource, records: ReadonlyMap<string, RelationJson>): Promise<void> {
    const language = this.translator.languageOf(this.unit.call.locale);
    const found = await this.unit.query<RelationJson>(sql`
      SELECT ${target.id()} AS id, coalesce(${target.label(language)}, '') AS label
      FROM ${target.from()} WHERE ${target.id()} = ANY(${[...records.keys()]})`);
    for (const { id, label } of found) records.get(String(id))!.label = label;
    this.extensions.optional(ReadLog)?.note(
      target.model.name,
      found.map(({ id }) => id),
    );
  }
}

/** Turns rows into JSON, and gathers the records that it names. */
class RowView {
  readonly records = new Map<Resource, Map<string, RelationJson>>();

  constructor(
    private readonly resource: Resource,
    private readonly resources: Resources,
    private readonly mayRead: boolean,
  ) {}

  change(row: ImportRow): RowChangeJson {
    // In a shifted row, a masked field's value may stand under a plain one, so a failed row shows no values.
    const fields = row.failed
      ? []
      : this.resource.model.allFields.flatMap((field) => this.fieldChange(row, field) ?? []);
    return { row: row.number, outcome: row.outcome, record: this.matched(row), fields };
  }

  conflict({ row, field, given, use }: Conflict): ConflictJson {
    const [stored, file] = [this.stored(row, field), this.given(row, field, given)];
    return { row: row.number, record: this.matched(row), field: field.name, stored, file, use };
  }

  /** Only what the file gave. What a rule adds may be hidden from the actor. */
  private fieldChange(row: ImportRow, field: AnyField): FieldChangeJson | undefined {
    const given = row.input[field.name];
    if (given === undefined) return undefined;
    const property = isCollection(field) ? field.name : field.column.property;
    const held = row.held !== undefined && property in row.held.values;
    // Which fields differ would tell someone who may not read the record that the others were guessed right.
    const isListed = row.stored && !this.mayRead ? row.writes : held || row.change?.touches(property);
    if (!isListed) return undefined;
    const change = { field: field.name, old: this.stored(row, field), new: this.given(row, field, given) };
    return held ? { ...change, held } : change;
  }

  private matched({ stored, id }: ImportRow): RelationJson | undefined {
    return stored && this.mayRead ? this.record(this.resource, id!) : undefined;
  }

  private stored({ stored }: ImportRow, field: AnyField): unknown {
    if (!stored) return null;
    if (!this.mayRead || stored.hidden.has(field.name)) return undefined;
    if (isCollection(field))
      return this.list(field, collectionNamed(this.resource, field.name)!.known(stored.entity));
    const value = stored.entity[field.column.property];
    return field.kind === 'relation' && !field.asCode && value != null
      ? this.record(this.resources.targetOf(field), value as RecordId)
      : shownValue(field, value);
  }

  private given(row: ImportRow, field: AnyField, given: unknown): unknown {
    if (given === null) return null;
    if (isCollection(field)) return this.list(field, row.lists!.get(field)!);
    if (field.kind === 'relation' && !field.asCode) {
      const { id, label } = given as RelationJson;
      const target = this.resources.targetOf(field);
      // A new record's id differs between a preview and the import, so its row stands for it.
      const inFile =
        target === this.resource && id === row.id && !row.stored
          ? row
          : row.needs?.find((need) => need.field === field.name)?.row;
      return inFile ? { row: inFile.number, label } : this.record(target, id);
    }
    const value = readValue(given, field);
    return value instanceof Refusal ? null : shownValue(field, value);
  }

  private list(list: Collection, items: readonly Item[]): unknown[] {
    return shownList(list, items, (field, value) =>
      this.record(this.resources.targetOf(field), (value as Partial<RelationJson>).id ?? (value as RecordId)),
    );
  }

  /** Its label is filled in later, for all records at once. */
  private record(target: Resource, id: RecordId): RelationJson {
    const records = this.records.get(target) ?? new Map<string, RelationJson>();
    const record = records.get(String(id)) ?? { id, label: '' };
    this.records.set(target, records.set(String(id), record));
    return record;
  }
}
