import { Masked, Money, type RecordId, type RecordJson, type Sql, sql } from 'keelson/core';
import {
  addedColumns,
  encryptionOf,
  fromDatabase,
  isCollection,
  MASK,
  maskOf,
  type ModelField,
  rawOf,
} from '../../../core/src/internal.js';
import type { DeclaredAction } from '../actions/declared-action.js';
import type { CollectionKind, Item } from '../collections/collection-kind.js';
import { collectionNamed } from '../collections/kinds.js';
import type { Source, Term } from '../query/source.js';

export type Row = Record<string, unknown>;

/** What presenting rows has shown, for the logs. */
export interface Shown {
  record(model: string, id: RecordId): void;
  rawValues(model: string, id: RecordId, fields: string[]): void;
}

/** The select list of a resource for one actor, and the way from its rows to records as the API shapes them. */
export class Projection {
  private readonly selected: Sql[] = [];
  private readonly steps: ((row: Row, record: RecordJson, raw: string[]) => void)[] = [];
  /** Copied for each record. An object that gets this many properties one by one is much slower to fill and to send. */
  private readonly blank: Row;

  /** With `unmask`, masked fields are raw wherever the actor may reveal them; with `'wrapped'`, they are `Masked` there. */
  constructor(
    private readonly source: Source,
    private readonly shown: Shown,
    private readonly unmask: boolean | 'wrapped',
    actions: readonly DeclaredAction[] = [],
  ) {
    const { resource, actor, language } = source;
    const { version } = resource.model;
    const names = [
      'id',
      '_can',
      ...(version ? ['version'] : []),
      ...resource.model.allFields.map(({ name }) => name),
    ];
    this.blank = Object.fromEntries(names.map((name) => [name, null]));
    this.selected.push(sql`${resource.id()} AS id`);
    if (version) this.copy('version', resource.columns()[version.property] as Sql);
    for (const field of resource.model.allFields) {
      if (isCollection(field)) this.addCollection(collectionNamed(resource, field.name)!);
      else this.addField(source.own(field));
    }
    if (resource.model.custom) this.gatherAdded();
    this.copy('_label', sql`coalesce(${resource.label(language)}, '')`);

    const update = this.flag(resource.allows(actor, 'update') && resource.editable(actor));
    const remove = this.flag(resource.allows(actor, 'delete') && resource.deletable(actor));
    this.steps.push((row, record) =>
      Object.assign(record._can, { update: update(row), delete: remove(row) }),
    );
    this.addAttachable(update);
    this.addChangeRules();
    if (actions.length > 0) this.addActions(actions);
  }

  get select(): Sql {
    return sql.join(this.selected);
  }

  present(row: Row): RecordJson {
    const { model } = this.source.resource;
    const record = {
      ...this.blank,
      id: row.id,
      _can: { update: false, delete: false, reveal: [] },
    } as unknown as RecordJson;
    const raw: string[] = [];
    for (const step of this.steps) step(row, record, raw);
    this.shown.record(model.name, record.id);
    if (raw.length > 0) this.shown.rawValues(model.name, record.id, raw);
    return record;
  }

  private addAttachable(mayUpdate: (row: Row) => boolean): void {
    const { resource, actor } = this.source;
    const fields = resource.fields.filter(({ kind }) => kind === 'files');
    const flags = fields.map((field) => this.flag(resource.visible(field, actor)));
    if (fields.length === 0) return;
    this.steps.push((row, record) => {
      record._can.attach = fields
        .filter((_, index) => mayUpdate(row) && flags[index]?.(row))
        .map(({ name }) => name);
    });
  }

  private addChangeRules(): void {
    const { resource, actor } = this.source;
    const [changeable, byApproval] = [resource.changeable(actor), resource.byApproval(actor)];
    const only = changeable && this.add(changeable);
    const waiting = byApproval && this.add(byApproval);
    if (!only && !waiting) return;
    this.steps.push((row, { _can }) => {
      if (only && row[only]) Object.assign(_can, { update: true, only: row[only] });
      if (waiting && row[waiting] && _can.update) _can.byApproval = row[waiting] as string[];
    });
  }

  private gatherAdded(): void {
    const columns = addedColumns(this.source.resource.model);
    this.steps.push((_, record) => {
      record.custom = Object.fromEntries(columns.map(({ added, field }) => [added!.key, record[field]]));
      for (const { field } of columns) delete record[field];
    });
  }

  private addActions(actions: readonly DeclaredAction[]): void {
    const flags = actions.map((action) => this.flag(action.available(this.source.actor)));
    this.steps.push((row, record) => {
      record._can.actions = actions.filter((_, index) => flags[index]?.(row)).map(({ name }) => name);
    });
  }

  private addCollection(collection: CollectionKind): void {
    const { source, shown, unmask } = this;
    const project = (rows: Source, log: Shown): Projection => new Projection(rows, log, unmask);
    const { select, present } = collection.show({ source, shown, project });
    const visible = sql.and(source.resource.visible(collection.field, source.actor));
    const column = this.add(sql`CASE WHEN ${visible} THEN coalesce(${select}, '[]') END`);
    this.steps.push((row, record) => {
      const items = row[column] as Item[] | null;
      record[collection.field.name] = items && present(items, record.id);
    });
  }

  private addField(term: Term): void {
    const { field, value, label } = term;
    if (field.column.mask) return this.addMasked(term);
    const column = this.add(value);
    if (!label || field.asCode) {
      this.steps.push((row, record) => (record[field.name] = apiValue(field, row[column])));
      return;
    }
    const labelColumn = this.add(label);
    const target = this.source.resources.targetOf(field).model.name;
    this.steps.push((row, record) => {
      const id = row[column] as RecordId | null;
      record[field.name] = id === null ? null : { id, label: row[labelColumn] ?? '' };
      if (id !== null) this.shown.record(target, id);
    });
  }

  private addMasked({ field, value, revealable = false }: Term): void {
    const style = field.column.mask?.style ?? 'full';
    const needsValue = style !== 'full' || (this.unmask && revealable !== false);
    // A value that is hidden whole does not have to leave the database.
    const column = this.add(needsValue ? value : sql`nullif(${value} IS NOT NULL, false)`);
    const mayReveal = this.flag(revealable);
    const encryption = encryptionOf(field.column);
    const maskFor = (stored: unknown): string =>
      encryption?.maskIn(stored as string) ?? maskOf(stored, style);
    this.steps.push((row, record, raw) => {
      const stored = row[column];
      if (typeof revealable !== 'boolean' && mayReveal(row)) record._can.reveal.push(field.name);
      if (stored !== null && this.unmask && mayReveal(row)) {
        const value = apiValue(field, stored);
        record[field.name] = this.unmask === 'wrapped' ? Masked.of(value, style) : value;
        if (this.unmask !== 'wrapped') raw.push(field.name);
      } else record[field.name] = stored === null ? null : needsValue ? maskFor(stored) : MASK;
    });
  }

  private copy(name: string, value: Sql): void {
    const column = this.add(value);
    this.steps.push((row, record) => (record[name] = row[column]));
  }

  private flag(condition: Sql | boolean): (row: Row) => boolean {
    if (typeof condition === 'boolean') return () => condition;
    const column = this.add(condition);
    return (row) => row[column] === true;
  }

  private add(value: Sql): string {
    const column = `c${this.selected.length}`;
    this.selected.push(sql`${value} AS ${sql.raw(column)}`);
    return column;
  }
}

/** A value that `pg` read, as the API shapes it. A masked one comes out raw. */
export function apiValue({ column, kind }: ModelField, stored: unknown): unknown {
  if (stored === null) return null;
  // Inside child rows, which come as JSON, an instant is text.
  if (kind === 'instant' && typeof stored === 'string') stored = new Date(stored);
  const loaded = column.metadata.transformer ? fromDatabase(column, stored) : stored;
  const value = rawOf(loaded);
  if (value instanceof Money || value instanceof Date) return value.toJSON();
  return kind === 'number' || kind === 'integer' ? Number(value) : value;
}
