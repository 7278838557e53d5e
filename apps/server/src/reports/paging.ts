import type { ListJson } from 'keelson/core';
import { z } from 'zod';

/** The parameters of a list whose cursor is the number of rows to skip. */
export const paging = {
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.coerce.number().int().min(0).max(1e9).default(0),
};

export interface Paging {
  readonly limit: number;
  readonly cursor: number;
}

/** Makes a page of rows that were read with a limit of one more. */
export function pageOf<Item>(rows: readonly Item[], { limit, cursor }: Paging): ListJson<Item> {
  const nextCursor = rows.length > limit ? String(cursor + limit) : null;
  return { items: rows.slice(0, limit), nextCursor, ignored: [] };
}
