import { Injectable } from '@nestjs/common';
import { Contributes, Eraser, type ErasureSubject, type Sql, sql, UnitOfWork } from 'keelson/core';
import { aboutKey } from './mail.js';

/** Deletes mail that is to a person, about them, or names them. What was not sent yet never will be. */
@Injectable()
@Contributes(Eraser)
export class MailEraser implements Eraser {
  readonly name = 'mail';

  constructor(private readonly unit: UnitOfWork) {}

  async count(subject: ErasureSubject): Promise<number> {
    return (await this.unit.read(sql`SELECT FROM keelson_mail WHERE ${concerning(subject)}`)).length;
  }

  async erase(subject: ErasureSubject): Promise<number> {
    return (await this.unit.query(sql`DELETE FROM keelson_mail WHERE ${concerning(subject)} RETURNING id`))
      .length;
  }
}

function concerning({ records, identifiers }: ErasureSubject): Sql {
  const keys = [...records].flatMap(([model, ids]) => ids.map((id) => aboutKey({ model, id })));
  return sql`about && ${keys}::text[] OR EXISTS (
    SELECT FROM unnest(${identifiers.filter(Boolean)}::text[]) identifier
    WHERE lower(recipient) = lower(identifier) OR strpos(lower(subject || ' ' || body), lower(identifier)) > 0
  )`;
}
