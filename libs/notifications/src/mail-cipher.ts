import { Injectable } from '@nestjs/common';
import { type Sql, sql } from 'keelson/core';
import { Cipher, DAMAGED, Secrets } from '../../core/src/internal.js';

export const mailColumns = ['recipient', 'subject', 'body'].map((column) => ({
  table: 'keelson_mail',
  column,
}));

/** What is encrypted of a stored mail. */
export interface MailWords {
  readonly to: string;
  readonly subject: string;
  readonly text: string;
}

/** Selects `MailWords`, still encrypted. */
export const MAIL_WORDS: Sql = sql`recipient AS "to", subject, body AS "text"`;

@Injectable()
export class MailCipher {
  private readonly ciphers: Cipher[];

  constructor(secrets: Secrets) {
    this.ciphers = mailColumns.map((column) => new Cipher(secrets, column));
  }

  encrypt<Mail extends MailWords>(mail: Mail): Mail {
    return this.mapped(mail, (cipher, text) => cipher.encrypt(text));
  }

  /** A part that cannot be read is `DAMAGED`. */
  decrypt<Mail extends MailWords>(mail: Mail): Mail {
    return this.mapped(mail, (cipher, text) => cipher.read(text) ?? DAMAGED);
  }

  private mapped<Mail extends MailWords>(mail: Mail, map: (cipher: Cipher, text: string) => string): Mail {
    const [to, subject, text] = [mail.to, mail.subject, mail.text].map((each, at) =>
      map(this.ciphers[at]!, each),
    );
    return { ...mail, to, subject, text };
  }
}
