import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { type Change, sql, UnitOfWork } from 'keelson/core';
import type { Office } from '../../people/office.entity.js';

const dated = ['workWeek', 'policyId'] as const;

/** An office's rows of `past_office` around a change, and the properties that the change touched. */
interface Note {
  readonly properties: readonly string[];
  readonly before: unknown[];
  readonly after: unknown[];
}

/** Lets an undo put an office's past back as it was. If that has changed since, the undo is an ordinary change. */
@Injectable()
export class OfficeUndo {
  constructor(private readonly unit: UnitOfWork) {}

  /** Runs the work that adds a change to the office's past, unless the change takes such work back. */
  async around(change: Change<Office>, keepPast: () => Promise<void>): Promise<void> {
    const { id } = change.after;
    const properties = dated.filter((property) => change.touches(property));
    const before = await this.pastOf(id);
    const note = change.undoNotes?.[properties[0]!] as Note | undefined;
    if (note && isDeepStrictEqual([note.properties, note.after], [properties, before])) {
      await this.unit.query(sql`DELETE FROM past_office WHERE office_id = ${id}`);
      await this.unit.query(
        sql`INSERT INTO past_office SELECT * FROM json_populate_recordset(NULL::past_office, ${JSON.stringify(note.before)})`,
      );
      return;
    }
    await keepPast();
    const made: Note = { properties, before, after: await this.pastOf(id) };
    change.undoNotes = Object.fromEntries(properties.map((property) => [property, made]));
  }

  private pastOf(id: string): Promise<unknown[]> {
    return this.unit.query(sql`SELECT * FROM past_office WHERE office_id = ${id} ORDER BY until`);
  }
}
