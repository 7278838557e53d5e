import { randomUUID } from 'node:crypto';
import { Inject, Injectable, Logger } from '@nestjs/common';
import { Clock, serviceActor, sql, UnitOfWork } from 'keelson/core';
import { Jobs } from 'keelson/jobs';
import { MailCipher } from './mail-cipher.js';
import { aboutKey, checkMail, type Mail } from './mail.js';
import { NOTIFICATIONS_OPTIONS, type NotificationsSettings } from './notifications.options.js';
import type { Receipt } from './receipts.js';
import { deliveryOf, SendMail } from './send-mail.job.js';
import { Smtp } from './smtp.js';
import { adviceFor, type SmtpError } from './smtp-failure.js';

const TEST_MAIL = { subject: 'Test mail', text: 'The mail server accepts mail from this app.' };

@Injectable()
export class Mailer {
  private warned = false;

  constructor(
    @Inject(NOTIFICATIONS_OPTIONS) private readonly options: NotificationsSettings,
    private readonly smtp: Smtp,
    private readonly jobs: Jobs,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly cipher: MailCipher,
  ) {}

  /** Whether mail reaches anyone, through SMTP or on the mailbox page. If not, it is only stored. */
  get delivers(): boolean {
    return this.options.smtpUrl !== undefined || this.options.mailbox;
  }

  /**
   * Queues a mail in the caller's unit of work, and returns its id. If that unit rolls back, nothing is sent. The
   * receipt's handler runs once the SMTP server has accepted the mail, or at once if the mailbox page shows it.
   */
  async send<Payload>(mail: Mail, receipt?: Receipt<Payload>): Promise<string> {
    const { to, subject, text, about } = this.cipher.encrypt(checkMail(mail));
    if (!this.delivers && !this.warned) {
      this.warned = true;
      new Logger('Mail').warn('No SMTP server is set, so mail is stored and not sent.');
    }
    const stored = receipt && JSON.stringify({ handler: receipt.handler.name, payload: receipt.payload });
    return this.unit.join({ actor: serviceActor('mailer') }, async () => {
      const [{ id }] = (await this.unit.query(sql`
        INSERT INTO keelson_mail (recipient, subject, body, about, created_at, receipt)
        VALUES (${to}, ${subject}, ${text}, ${about.map(aboutKey)}, ${this.clock.now()}, ${stored})
        RETURNING id::text`)) as [{ id: string }];
      if (this.options.smtpUrl) await this.jobs.enqueueMany(SendMail, [deliveryOf(id)]);
      else if (this.options.mailbox) await receipt?.handler.accepted(receipt.payload);
      return id;
    });
  }

  /**
   * Signs in to the SMTP server, and returns what to mend if that fails. Some servers check the sender only once they
   * have a whole mail, so with an address it also sends a test mail there, at once.
   */
  async checkServer(address?: string): Promise<string[]> {
    const mail = address && checkMail({ ...TEST_MAIL, to: address, about: [] });
    const attempt = mail
      ? this.smtp.send({ ...TEST_MAIL, to: mail.to, messageId: randomUUID(), date: this.clock.now() })
      : this.smtp.verify();
    return attempt.then(
      () => [],
      (error: SmtpError) => [adviceFor(error)],
    );
  }
}
