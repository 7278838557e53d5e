import { Change, type Resource, type Stored } from 'keelson/core';
import { type Collection, isCollection, type ModelField } from '../../../core/src/internal.js';
import type { Kept } from './outcome.js';

type Row = Record<string, unknown>;
type AnyField = ModelField | Collection;

/** A locked record that an import updated. */
export interface UpdatedRecord {
  readonly id: string;
  readonly stored: Stored;
  /**
   * The properties that the import changed and that are not back at their old values, with those values. A collection
   * that the actor may not restore has `undefined`.
   */
  readonly old: ReadonlyMap<string, unknown>;
  /** Those of them that no longer hold the import's value. */
  readonly overwritten: ReadonlySet<string>;
  readonly effectiveOn: string | null;
  readonly notes: Row | null;
}

/** The change that gives a record its old values back, without the fields that must stay. */
export class Reversal {
  readonly change: Change;
  readonly kept: Kept[] = [];

  constructor(
    private readonly resource: Resource,
    readonly record: UpdatedRecord,
    /** Whether an import handler takes the change, and can move the record back to its old state. */
    withState: boolean,
  ) {
    const { stored, old, overwritten, effectiveOn, notes } = record;
    this.change = new Change(stored.entity);
    Object.assign(this.change, { isUndo: true, effectiveOn: effectiveOn ?? undefined });
    this.change.undoNotes = { ...notes };
    const state = resource.model.columns.find(({ isState }) => isState)?.property;
    for (const [property, value] of old)
      if (value !== undefined && !overwritten.has(property) && (withState || property !== state))
        this.change.values[property] = value;
    this.keep('changed_since', (field) => overwritten.has(propertyOf(field)));
    this.keep('masked', ({ name }) => old.has(name) && old.get(name) === undefined && !overwritten.has(name));
  }

  /** Call it after the `undo` rules, which may have added values or rejected fields. */
  settle(): void {
    const { change, record } = this;
    const rejected = change.errors.splice(0).map(({ field }) => field);
    this.keep('changed_since', ({ name }) => rejected.includes(name));
    // As in an import, anyone may fill an empty masked field, but only someone who may reveal it can replace its value.
    this.keep('masked', (field) => {
      const [name, property] = [field.name, propertyOf(field)];
      const mask = !isCollection(field) && field.column.mask;
      const replaces = mask && change.values[property] != null && !record.stored.revealable.has(name);
      return change.touches(property) && (replaces || record.stored.hidden.has(name));
    });
    // What rules worked out from all of the import's values does not fit a part of them.
    if (this.kept.length > 0)
      for (const property of record.old.keys())
        if (!this.writable.some((field) => propertyOf(field) === property)) delete change.values[property];
  }

  get writes(): boolean {
    return Object.keys(this.change.values).length > 0;
  }

  private get writable(): AnyField[] {
    return this.resource.model.allFields.filter(({ readOnly }) => !readOnly);
  }

  private keep(code: string, stays: (field: AnyField) => boolean): void {
    const fields = this.writable.filter(stays);
    const computed = this.resource.fields.filter((each) =>
      fields.some(({ name }) => name === each.computedFrom),
    );
    for (const property of [...fields, ...computed].map(propertyOf)) {
      delete this.change.values[property];
      delete this.change.undoNotes?.[property];
    }
    if (fields.length > 0)
      this.kept.push({ id: this.record.id, code, fields: fields.map(({ name }) => name) });
  }
}

export function propertyOf(field: AnyField): string {
  return isCollection(field) ? field.name : field.column.property;
}
