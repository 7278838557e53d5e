import type { Operation, Resource, Resources } from 'keelson/core';
import { snakeCase } from '../../../core/src/internal.js';

export const MANAGE_FIELDS = 'custom_field.manage';

const operations: Operation[] = ['read', 'create', 'update', 'delete', 'export', 'import'];

/** What reveals a masked field that names no other permission. */
export function defaultPermission({ model }: Resource): string {
  return `${snakeCase(model.name)}.custom.unmask`;
}

/** The permissions that a masked field may name. With a misspelt one, nobody could ever read or unmask it. */
export function knownPermissions(resource: Resource, { all }: Resources): string[] {
  return [
    defaultPermission(resource),
    ...all.flatMap((each) => [
      ...each.model.columns.flatMap(({ mask }) => mask?.permission ?? []),
      ...operations.flatMap((operation) => each.permission(operation) ?? []),
    ]),
  ];
}
