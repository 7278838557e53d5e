import { Problem } from 'keelson/core';
import { z } from 'zod';

/** A person's place in a list. It carries the name, since looking an id up would tell of people who are not listed. */
export type Place = z.infer<typeof place>;
const place = z.object({
  rank: z.int32(),
  name: z.string().refine((name) => !name.includes('\0')),
  id: z.guid(),
});

export function cursorAfter({ rank, name, id }: Place): string {
  return Buffer.from(JSON.stringify({ rank, name, id })).toString('base64url');
}

export function placeOf(cursor: string): Place {
  try {
    return place.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw Problem.invalid({ field: 'cursor', code: 'cursor' });
  }
}
