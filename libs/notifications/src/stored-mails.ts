import { Injectable } from '@nestjs/common';
import { type Sql, sql, UnitOfWork } from 'keelson/core';
import { MAIL_WORDS, MailCipher, type MailWords } from './mail-cipher.js';

export interface ReadMail extends MailWords {
  readonly id: string;
  readonly about: string[];
  readonly createdAt: Date;
  readonly sentAt: Date | null;
}

const PAGE = 250;

/** Reads stored mail. Its words are encrypted, so a search by them has to go through it all. */
@Injectable()
export class StoredMails {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly cipher: MailCipher,
  ) {}

  /** Newest first. */
  async find(
    matches: (mail: ReadMail) => boolean,
    where: Sql | true = true,
    limit = Infinity,
  ): Promise<ReadMail[]> {
    const found: ReadMail[] = [];
    let page: ReadMail[] = [];
    do {
      const last = page.at(-1)?.id;
      page = await this.unit.read<ReadMail>(sql`
        SELECT id::text, ${MAIL_WORDS}, about, created_at AS "createdAt", sent_at AS "sentAt" FROM keelson_mail mail
        WHERE ${sql.and(where, !last || sql`id < ${last}`)} ORDER BY mail.id DESC LIMIT ${PAGE}`);
      found.push(...page.map((mail) => this.cipher.decrypt(mail)).filter(matches));
    } while (page.length === PAGE && found.length < limit);
    return found.slice(0, limit);
  }
}
