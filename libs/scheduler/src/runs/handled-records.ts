import { Injectable } from '@nestjs/common';
import { type RecordId, type Sql, sql, UnitOfWork } from 'keelson/core';

/** The step that found records, and for whom. */
export interface Finder {
  readonly scriptId: string;
  readonly userId: string;
  /** Counts from 0. */
  readonly step: number;
  readonly resource: string;
}

export const MOST_HANDED = 1000;

/** Remembers the found records that a script has dealt with, for as long as they go on matching its filter. */
@Injectable()
export class HandledRecords {
  constructor(private readonly unit: UnitOfWork) {}

  async add({ scriptId, userId, step, resource }: Finder, ids: readonly RecordId[]): Promise<void> {
    await this.unit.query(sql`
      INSERT INTO keelson_script_handled (script_id, user_id, step, resource, record)
      SELECT ${scriptId}, ${userId}, ${step}, ${resource}, unnest(${ids.map(String)}::text[]) ON CONFLICT DO NOTHING`);
  }

  includes(finder: Finder, id: Sql): Sql {
    return sql`EXISTS (SELECT FROM keelson_script_handled AS handled WHERE ${of(finder)} AND handled.record = ${id}::text)`;
  }

  /** Forgets those that the statement does not select as `id`, so that they are new if they match again. */
  async keepOnly(finder: Finder, matching: Sql): Promise<void> {
    await this.unit.query(sql`
      DELETE FROM keelson_script_handled AS handled
      WHERE ${of(finder)} AND NOT EXISTS (SELECT FROM (${matching}) AS found WHERE found.id::text = handled.record)`);
  }
}

function of({ scriptId, userId, step, resource }: Finder): Sql {
  return sql`handled.script_id = ${scriptId} AND handled.user_id = ${userId}
    AND handled.step = ${step} AND handled.resource = ${resource}`;
}
