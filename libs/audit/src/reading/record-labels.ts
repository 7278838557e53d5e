import { readKey, type Resource, type Sql, sql } from 'keelson/core';

/** The trail keeps keys as text, and a refused call may have left one that no row could have. */
export function hasKeyAmong(resource: Resource, ids: readonly string[]): Sql {
  const keys = ids.flatMap((id) => readKey(id, resource.key) ?? []);
  return sql`${resource.id()} = ANY (${keys}::${sql.raw(resource.key.sqlType)}[])`;
}

/** Collects ids by model, each once. */
export function groupIds(records: Iterable<readonly [model: string, id: string]>): Map<string, string[]> {
  const groups = new Map<string, Set<string>>();
  for (const [model, id] of records) groups.set(model, (groups.get(model) ?? new Set<string>()).add(id));
  return new Map([...groups].map(([model, ids]) => [model, [...ids]]));
}
