import type { Type } from '@nestjs/common';
import { getMetadataArgsStorage } from 'typeorm';
import { declaredColumns } from '../../../../core/src/internal.js';

/** The entities of a record's child rows, read from its decorators, since no data source exists yet. */
export function childEntitiesOf(entity: Type): Type[] {
  return getMetadataArgsStorage()
    .relations.filter(
      ({ target, relationType, propertyName }) =>
        relationType === 'one-to-many' &&
        typeof target === 'function' &&
        (target === entity || entity.prototype instanceof target) &&
        declaredColumns(entity).get(propertyName)?.field,
    )
    .map(({ type }) => (typeof type === 'function' ? (type as () => unknown)() : type))
    .filter((child): child is Type => typeof child === 'function');
}
