import type { Resource } from 'keelson/core';
import { isRelation } from '../query/source.js';
import type { CollectionKind } from './collection-kind.js';
import { Links } from './links/links.js';
import { ChildRows } from './rows/child-rows.js';

const known = new WeakMap<Resource, readonly CollectionKind[]>();

/** The resource's fields that are kept in other tables. */
export function collectionsOf(resource: Resource): readonly CollectionKind[] {
  const kinds =
    known.get(resource) ??
    resource.model.collections.map((field) =>
      field.kind === 'rows' ? new ChildRows(resource, field) : new Links(resource, field),
    );
  known.set(resource, kinds);
  return kinds;
}

export function collectionNamed(resource: Resource, name: string): CollectionKind | undefined {
  return collectionsOf(resource).find(({ field }) => field.name === name);
}

/** The names under which `options/` lists the records that can be picked. */
export function pickersOf(resource: Resource): string[] {
  const own = resource.fields.filter(isRelation).map(({ name }) => name);
  return [...own, ...collectionsOf(resource).flatMap((collection) => [...collection.targets.keys()])];
}
