import { isDeepStrictEqual } from 'node:util';
import { type Change, type RecordRules, RulesFor } from 'keelson/core';
import { Employee } from '../employee.entity.js';
import {
  firstTerm,
  type Term,
  type TermField,
  termFields,
  termOn,
  termProperties,
  valuesOf,
} from './history.js';
import { type TermRow, TermStore } from './term-store.js';
import { type Timeline, timelineOf, withTimeline } from './timelines.js';

interface Note {
  readonly before: Timeline;
  readonly after: Timeline;
}

/** Notes on a change how it alters each field's history, which today's row does not show. */
export function noteForUndo(change: Change<Employee>, history: Term[], changed: Term[]): void {
  for (const field of termFields.filter((each) => change.touches(termProperties[each]))) {
    const note: Note = { before: timelineOf(history, field), after: timelineOf(changed, field) };
    if (!isDeepStrictEqual(note.before, note.after)) (change.undoNotes ??= {})[termProperties[field]] = note;
  }
}

/** Undoing a change of terms takes it out of the history, as if it had never been made. */
@RulesFor(Employee)
export class TermUndo implements RecordRules<Employee> {
  constructor(private readonly store: TermStore) {}

  /** Gives each field the value that it returns to on the change's first day, for the other rules to check and hold. */
  async undo(all: readonly Change<Employee>[]): Promise<void> {
    const changes = all.filter((change) => notesOf(change).length > 0);
    if (changes.length === 0) return;
    const histories = await this.store.histories(changes.map(({ after }) => after.id));
    for (const change of changes) {
      const employee = change.before as Employee;
      const { terms, today } = histories.get(employee.id)!;
      const history = terms.length > 0 ? terms : [firstTerm(employee)];
      const day = change.effectiveOn ?? today;
      for (const [field, { before, after }] of notesOf(change)) {
        const timeline = timelineOf(history, field);
        if (isDeepStrictEqual(timeline, after))
          Object.assign(change.values, valuesOf(termOn(withTimeline(history, field, before), day), [field]));
        else if (!isDeepStrictEqual(timeline, before)) change.reject(field, 'changed_since');
      }
    }
  }

  async beforeWrite(all: readonly Change<Employee>[]): Promise<void> {
    const changes = all.filter((change) => change.isUndo && notesOf(change).length > 0);
    if (changes.length === 0) return;
    const histories = await this.store.histories(changes.map(({ after }) => after.id));
    const rows: TermRow[] = [];
    const obsolete: Term[] = [];
    for (const change of changes) {
      const employee = change.before as Employee;
      const { terms: stored, today } = histories.get(employee.id)!;
      // A field that waits for approval is no longer among the values.
      const notes = notesOf(change).filter(([field]) => change.touches(termProperties[field]));
      const history = notes
        .reduce(
          (terms, [field, { before }]) => withTimeline(terms, field, before),
          stored.length > 0 ? stored : [firstTerm(employee)],
        )
        .filter(({ changed }) => changed.length > 0);
      Object.assign(
        change.values,
        valuesOf(
          termOn(history, today),
          notes.map(([field]) => field),
        ),
      );
      // A history of one term is the employee's own row.
      const terms = history.length > 1 ? history : [];
      obsolete.push(...stored.filter(({ id }) => !terms.some((term) => term.id === id)));
      rows.push(...terms.map((term) => ({ employeeId: employee.id, today, term })));
    }
    await this.store.delete(obsolete);
    await this.store.save(rows);
  }
}

function notesOf({ undoNotes = {} }: Change<Employee>): [TermField, Note][] {
  return termFields.flatMap((field): [TermField, Note][] => {
    const note = undoNotes[termProperties[field]];
    return note ? [[field, note as Note]] : [];
  });
}
