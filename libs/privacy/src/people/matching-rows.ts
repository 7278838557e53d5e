import { type Model, type Sql, sql, type UnitOfWork } from 'keelson/core';
import { columnSql, inBatches, type ModelField, plainTextOf } from '../../../core/src/internal.js';
import { isAmong, keyOf, tableOf } from '../map/columns.js';

interface Search {
  readonly model: Model;
  readonly field: ModelField;
  /** A regular expression that PostgreSQL and JavaScript read alike. */
  readonly pattern: string;
  /** What to select beside `row`, the key, and `text`. */
  readonly select?: Sql;
  readonly where?: Sql | true;
  readonly lock?: boolean;
}

/** The rows in which a field matches. The database cannot search an encrypted one, so all its values are read. */
export async function matchingRows<Selected>(
  unit: UnitOfWork,
  { model, field, pattern, select, where = true, lock = false }: Search,
): Promise<(Selected & { row: string; text: string })[]> {
  type Row = Selected & { row: string; text: string };
  const text = sql`${columnSql(field.column)}::text`;
  const read = (condition: Sql, locks: boolean): Promise<Row[]> =>
    unit.read(sql`
      SELECT ${keyOf(model)} AS row, ${text} AS text ${select ? sql`, ${select}` : sql``} FROM ${tableOf(model)}
      WHERE ${sql.and(where, condition)} ${sql.raw(locks ? 'ORDER BY 1 FOR NO KEY UPDATE' : '')}`);
  if (pattern === '') return [];
  if (!field.column.encrypted) return read(sql`${text} ~ ${pattern}`, lock);

  const expression = new RegExp(pattern, 'u');
  const matching = async (rows: Row[]): Promise<Row[]> => {
    const found: Row[] = [];
    for await (const batch of inBatches(rows)) {
      const plain = batch.map((row) => ({ ...row, text: plainTextOf(field.column, row.text) }));
      found.push(...plain.filter((row) => expression.test(row.text)));
    }
    return found;
  };
  const isFilled = sql`${text} IS NOT NULL`;
  const found = await matching(await read(isFilled, false));
  if (!lock || found.length === 0) return found;
  return matching(
    await read(
      sql.and(
        isFilled,
        isAmong(
          model,
          found.map(({ row }) => row),
        ),
      ),
      true,
    ),
  );
}
