import { Injectable } from '@nestjs/common';
import { Contributes, Eraser, type ErasureSubject, type Sql, sql, UnitOfWork } from 'keelson/core';

/** Blanks the error messages that name a person. */
@Injectable()
@Contributes(Eraser)
export class RunEraser implements Eraser {
  readonly name = 'scriptRuns';

  constructor(private readonly unit: UnitOfWork) {}

  async count(subject: ErasureSubject): Promise<number> {
    return (await this.unit.read(sql`SELECT FROM keelson_script_runs WHERE ${naming(subject)}`)).length;
  }

  async erase(subject: ErasureSubject): Promise<number> {
    const blanked = await this.unit.query(
      sql`UPDATE keelson_script_runs SET error = NULL WHERE ${naming(subject)} RETURNING id`,
    );
    return blanked.length;
  }
}

function naming({ identifiers }: ErasureSubject): Sql {
  return sql`EXISTS (
    SELECT FROM unnest(${identifiers.filter(Boolean)}::text[]) identifier
    WHERE strpos(lower(error), lower(identifier)) > 0
  )`;
}
