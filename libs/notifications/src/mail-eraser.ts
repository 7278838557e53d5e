import { Injectable } from '@nestjs/common';
import { Contributes, Eraser, type ErasureSubject, type FoundText, sql, UnitOfWork } from 'keelson/core';
import { Mentions } from '../../audit/src/internal.js';
import { aboutKeys } from './mail.js';
import { type ReadMail, StoredMails } from './stored-mails.js';

const wordsOf = ({ to, subject, text }: ReadMail): string => [to, subject, text].join(' | ');

/** Deletes mail that is to a person, about them, or contains an identifier. Mail that was queued is not sent. */
@Injectable()
@Contributes(Eraser)
export class MailEraser implements Eraser {
  readonly name = 'mail';

  constructor(
    private readonly unit: UnitOfWork,
    private readonly mails: StoredMails,
  ) {}

  async search(pattern: string): Promise<FoundText[]> {
    const expression = new RegExp(pattern, 'u');
    return (await this.mails.find((mail) => expression.test(wordsOf(mail)))).map((mail) => ({
      text: wordsOf(mail),
    }));
  }

  async count(subject: ErasureSubject): Promise<number> {
    return (await this.concerning(subject)).length;
  }

  async erase(subject: ErasureSubject): Promise<number> {
    const ids = await this.concerning(subject);
    await this.unit.query(sql`DELETE FROM keelson_mail WHERE id = ANY (${ids})`);
    return ids.length;
  }

  private async concerning({ records, identifiers, held = new Map() }: ErasureSubject): Promise<string[]> {
    const mentions = new Mentions(identifiers);
    const keys = aboutKeys(records);
    const mails = await this.mails.find(
      (mail) => mail.about.some((key) => keys.includes(key)) || mentions.areIn(wordsOf(mail)),
      sql.and(
        sql`NOT about && ${aboutKeys(held)}::text[]`,
        mentions.pattern !== '' || sql`about && ${keys}::text[]`,
      ),
    );
    return mails.map(({ id }) => id);
  }
}
