import { Injectable } from '@nestjs/common';
import { Contributes, DataFileSection, type ErasureSubject } from 'keelson/core';
import { aboutKeys } from './mail.js';
import { type ReadMail, StoredMails } from './stored-mails.js';

/** Adds the stored mail that was written to a person, or about them, to their data file. */
@Injectable()
@Contributes(DataFileSection)
export class MailSection implements DataFileSection {
  readonly name = 'mail';

  constructor(private readonly mails: StoredMails) {}

  /** Who else received a mail is that person's data, so `to` is given only where it is their own address. */
  async collect({ records, identifiers }: ErasureSubject): Promise<unknown> {
    const keys = new Set(aboutKeys(records));
    const isToThem = ({ to }: ReadMail): boolean =>
      identifiers.some((each) => each.toLowerCase() === to.toLowerCase());
    const mails = await this.mails.find((mail) => isToThem(mail) || mail.about.some((key) => keys.has(key)));
    return mails.reverse().map((mail) => {
      const { to, subject, text, createdAt, sentAt } = mail;
      return { to: isToThem(mail) ? to : null, subject, text, createdAt, sentAt };
    });
  }
}
