import { Injectable } from '@nestjs/common';
import { Contributes, Eraser, type ErasureSubject, folded, type Sql, sql, UnitOfWork } from 'keelson/core';

/** Blanks comments on a person's records, by them or naming them, and their name on the moves that they made. */
@Injectable()
@Contributes(Eraser)
export class MoveEraser implements Eraser {
  readonly name = 'comments';

  constructor(private readonly unit: UnitOfWork) {}

  async count(subject: ErasureSubject): Promise<number> {
    const traces = sql.or(...Object.values(tracesOf(subject)));
    return (await this.unit.read(sql`SELECT FROM keelson_workflow_moves WHERE ${traces}`)).length;
  }

  async erase(subject: ErasureSubject): Promise<number> {
    const { comment, user, onBehalfOf } = tracesOf(subject);
    const erased = await this.unit.query(sql`
      UPDATE keelson_workflow_moves SET
        comment = CASE WHEN ${comment} THEN NULL ELSE comment END,
        user_name = CASE WHEN ${user} THEN ${ERASED} ELSE user_name END,
        user_display_name = CASE WHEN ${user} THEN NULL ELSE user_display_name END,
        on_behalf_of_name = CASE WHEN ${onBehalfOf} THEN ${ERASED} ELSE on_behalf_of_name END,
        on_behalf_of_display_name = CASE WHEN ${onBehalfOf} THEN NULL ELSE on_behalf_of_display_name END
      WHERE ${sql.or(comment, user, onBehalfOf)}
      RETURNING id`);
    return erased.length;
  }
}

const ERASED = '—';

function tracesOf({ records, identifiers }: ErasureSubject): Record<'comment' | 'user' | 'onBehalfOf', Sql> {
  const known = identifiers.filter(Boolean);
  const isThem = (...names: Sql[]): Sql => sql`ARRAY[${sql.join(names)}] && ${known}::text[]`;
  const user = isThem(sql`user_name`, sql`user_display_name`);
  const onTheirRecord = [...records].map(([model, ids]) => sql`model = ${model} AND record = ANY(${ids})`);
  const namesThem = known.map((text) => sql`strpos(${folded(sql`comment`)}, ${folded(text)}) > 0`);
  return {
    comment: sql.and(sql`comment IS NOT NULL`, sql.or(user, ...onTheirRecord, ...namesThem)),
    user,
    onBehalfOf: isThem(sql`on_behalf_of_name`, sql`on_behalf_of_display_name`),
  };
}
