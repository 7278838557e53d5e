import { Masked, Money } from 'keelson/core';
import {
  type Term,
  type TermField,
  termFields,
  termProperties,
  type TermValues,
  withChange,
} from './history.js';

/** Each day on which one field was set, with its value as JSON. The first day is null. */
export type Timeline = [effectiveOn: string | null, value: unknown][];

export function timelineOf(history: readonly Term[], field: TermField): Timeline {
  return history
    .filter(({ changed }) => changed.includes(field))
    .map((term) => {
      const value = term[termProperties[field]] ?? null;
      return [term.effectiveOn, value instanceof Masked ? value.unmask().toJSON() : value];
    });
}

/** Gives one field this timeline in place of its own. A term may be left setting nothing. */
export function withTimeline(history: readonly Term[], field: TermField, timeline: Timeline): Term[] {
  const cleared = history.map((term) => ({
    ...term,
    changed: termFields.filter((each) => each !== field && term.changed.includes(each)),
  }));
  return timeline.reduce<Term[]>(
    (terms, [day, value]) => withChange(terms, day, [field], valuesFrom(field, value)),
    cleared,
  );
}

function valuesFrom(field: TermField, json: unknown): Partial<TermValues> {
  const isMoney = field === 'salary' && json !== null;
  return {
    [termProperties[field]]: isMoney
      ? Masked.of(Money.fromStored(json as ReturnType<Money['toJSON']>))
      : json,
  };
}
