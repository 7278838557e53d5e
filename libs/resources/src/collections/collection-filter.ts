import { Problem, type Sql, sql } from 'keelson/core';
import { type Filter, operatorsByKind } from '../../../core/src/internal.js';
import type { Source } from '../query/source.js';
import type { CollectionKind } from './collection-kind.js';

/** The SQL for a filter on a collection. Where the field is hidden, it counts as empty. */
export function collectionCondition(source: Source, collection: CollectionKind, filter: Filter): Sql {
  const { field } = collection;
  const { operator, values } = filter;
  if (!operatorsByKind[field.kind].includes(operator))
    throw Problem.invalid({ field: field.name, code: 'unknown_operator' });
  const visible = source.resource.visible(field, source.actor);
  const matches = (asked?: Filter): Sql => sql.and(visible, collection.matches(source, asked));
  if (operator !== 'empty') return matches(filter);
  const [text = ''] = values;
  if (!['', 'true', 'false'].includes(text))
    throw Problem.invalid({ field: field.name, code: 'not_boolean' });
  return text === 'false' ? matches() : sql`${matches()} IS NOT TRUE`;
}
