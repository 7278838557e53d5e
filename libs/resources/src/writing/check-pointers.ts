import { type Change, type Resource, type Resources, sql, type UnitOfWork } from 'keelson/core';
import type { Pointer } from '../collections/collection-kind.js';
import { collectionsOf } from '../collections/kinds.js';
import { isRelation } from '../query/source.js';

/** Rejects each new pointer to a record that the actor may not pick, with the same error as for a missing one. */
export async function checkPointers(
  unit: UnitOfWork,
  resources: Resources,
  resource: Resource,
  changes: readonly Change[],
): Promise<void> {
  const pointers = changes.flatMap((change) =>
    pointersOf(resources, resource, change).map((pointer) => ({ ...pointer, change })),
  );
  for (const target of new Set(pointers.map((pointer) => pointer.target))) {
    const some = pointers.filter((pointer) => pointer.target === target);
    const ids = sql`${some.map(({ id }) => id)}::${sql.raw(target.key.sqlType)}[]`;
    const missing = await unit.read<{ place: number }>(sql`
      SELECT place::integer FROM unnest(${ids}) WITH ORDINALITY AS given (id, place)
      WHERE NOT EXISTS (SELECT FROM ${target.from()} WHERE ${target.id()} = given.id AND ${target.pickable(unit.actor)})
      ORDER BY 1`);
    for (const { change, path } of missing.map(({ place }) => some[place - 1]!))
      if (!change.errors.some(({ field }) => field === path)) change.reject(path, 'missing_record');
  }
}

function pointersOf(resources: Resources, resource: Resource, change: Change): Pointer[] {
  const own = resource.fields.filter(isRelation).flatMap((field): Pointer[] => {
    const id = change.values[field.column.property];
    return id == null ? [] : [{ path: field.name, target: resources.targetOf(field), id }];
  });
  const chosen = resource.fields.flatMap(({ name, column, choicesFrom }): Pointer[] => {
    if (!choicesFrom) return [];
    const [before, after] = [change.before, change.values].map(
      (row) => (row?.[column.property] ?? []) as string[],
    );
    const target = resources.of<Record<string, unknown>>(choicesFrom());
    return after!.filter((id) => !before!.includes(id)).map((id) => ({ path: name, target, id }));
  });
  const inCollections = collectionsOf(resource)
    .filter(({ field }) => change.touches(field.name))
    .flatMap((collection) => collection.pointers(change, resources));
  return [...own, ...chosen, ...inCollections];
}
