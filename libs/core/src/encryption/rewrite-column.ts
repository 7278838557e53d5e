import type { RunSql } from '../wiring/points.js';

/** A step that may have a transaction of its own. It returns how many values it rewrote. */
export type Batch = (run: RunSql) => Promise<number>;

/** Its texts are SQL. */
interface Target {
  readonly table: string;
  readonly column: string;
  readonly where: string;
  readonly type?: string;
  /** Rewrites equal values in all rows together. The column must have an index. */
  readonly byValue?: boolean;
}

const BATCH = 500;

export function inSlices<Item>(items: readonly Item[], size = BATCH): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}

/**
 * Returns the steps that replace each text for which `rewrite` returns another. A step writes only where the old
 * text still stands, so it loses no change, but it misses a row that was updated since the steps were listed.
 */
export async function rewriteColumn(
  run: RunSql,
  { table, column, where, byValue, type = 'text' }: Target,
  rewrite: (stored: string) => string | undefined,
): Promise<Batch[]> {
  const rows = await run<{ place: string }>(`SELECT ctid::text AS place FROM ${table} WHERE ${where}`);
  return inSlices(rows.map(({ place }) => place)).map((places) => async (query) => {
    const found = await query<{ place: string; stored: string }>(
      `SELECT ctid::text AS place, ${column}::text AS stored FROM ${table} WHERE ctid = ANY ($1::tid[]) AND ${where}`,
      [places],
    );
    const changes = found
      .map((row) => ({ ...row, next: rewrite(row.stored) }))
      .filter(({ next }) => next !== undefined);
    if (changes.length === 0) return 0;
    const [{ count }] = (await query(
      `WITH changed AS (
        UPDATE ${table} AS target SET ${column} = given.next
        FROM unnest($1::tid[], $2::${type}[], $3::${type}[]) AS given (place, stored, next)
        WHERE target.${column} = given.stored ${byValue ? '' : 'AND target.ctid = ANY ($1::tid[]) AND target.ctid = given.place'}
        RETURNING 1
      ) SELECT count(*)::integer FROM changed`,
      [
        changes.map(({ place }) => place),
        changes.map(({ stored }) => stored),
        changes.map(({ next }) => next),
      ],
    )) as [{ count: number }];
    return count;
  });
}
