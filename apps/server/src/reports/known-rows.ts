import { type Actor, type Resource, type Sql, sql } from 'keelson/core';

/**
 * The rows in the actor's scope on which they see all of these fields. A figure that is made of such rows alone says
 * nothing that the records would not, however small its group and whatever is subtracted from it.
 */
export function knownRows<Entity>(
  resource: Resource<Entity>,
  actor: Actor,
  alias: string,
  fields: readonly (keyof Entity & string)[],
): Sql {
  const used = resource.fields.filter(({ name }) => fields.some((field) => field === name));
  return sql.and(
    resource.allows(actor, 'read'),
    resource.scope(actor, alias),
    ...used.map((field) => resource.visible(field, actor, alias)),
  );
}
