import { Injectable } from '@nestjs/common';
import { type Model, sql, type Sql, UnitOfWork } from 'keelson/core';
import type { Redactions } from '../../../audit/src/internal.js';
import { assignmentsOf, databaseFault, type ModelField, storedTextOf } from '../../../core/src/internal.js';
import { isAmong, keyOf, tableOf } from '../map/columns.js';
import type { StoredText } from '../map/free-text.js';
import { blankOf } from './record-eraser.js';

/** Replaces a person's name and numbers in the free text of records. */
@Injectable()
export class MentionEraser {
  constructor(private readonly unit: UnitOfWork) {}

  /** Takes texts whose rows are locked. */
  async erase(texts: readonly StoredText[], redactions: Redactions): Promise<void> {
    for (const source of new Set(texts.map((each) => each.source))) {
      const changed = texts
        .filter((each) => each.source === source)
        .filter((each) => redactions.at(each).areIn(each.text))
        .map((each): [string, string] => [each.row, redactions.at(each).redact(each.text)]);
      if (changed.length > 0) await this.write(source.model, source.field, changed);
    }
  }

  private async write(model: Model, field: ModelField, texts: [id: string, text: string][]): Promise<void> {
    const byId = JSON.stringify(
      Object.fromEntries(texts.map(([id, text]) => [id, storedTextOf(field.column, text)])),
    );
    const ids = texts.map(([id]) => id);
    const set = (value: Sql): Promise<unknown> =>
      this.unit.query(
        sql`UPDATE ${tableOf(model)} SET ${assignmentsOf([[field.column, value]])} WHERE ${isAmong(model, ids)}`,
      );
    try {
      await this.unit.savepoint(() => set(sql`${byId}::jsonb ->> (${keyOf(model)})`));
    } catch (error) {
      if (!/^(22|23|P0)/.test(databaseFault(error)?.sqlState ?? '')) throw error;
      // A length, a constraint or a trigger refuses one of the new texts. Only that one is blanked whole.
      if (texts.length === 1) await set(blankOf(field));
      else for (const text of texts) await this.write(model, field, [text]);
    }
  }
}
