import { Get, HttpCode, Inject, Post } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import {
  Clock,
  Describe,
  JsonBody,
  type ListJson,
  Permission,
  Problem,
  QueryInput,
  type Sql,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { JobRuns, Jobs } from 'keelson/jobs';
import { z } from 'zod';
import { listOf } from '../../core/src/api.js';
import { KeelsonController, pageOf } from '../../core/src/internal.js';
import {
  type SentAgainJson,
  sentAgainSchema,
  type UndeliveredMailJson,
  undeliveredMailSchema,
} from './api.js';
import { MAIL_WORDS, MailCipher, type MailWords } from './mail-cipher.js';
import { NOTIFICATIONS_OPTIONS, type NotificationsSettings } from './notifications.options.js';
import { mailPermissions } from './permissions.js';
import { deliveryOf, SendMail } from './send-mail.job.js';
import { causeOf } from './smtp-failure.js';

const PAGE = 50;
const OVERDUE_MS = 15 * 60_000;

const mailId = (code: string) => z.string().refine((id) => /^\d{1,18}$/.test(id), code);
const listQuery = z.strictObject({ cursor: mailId('cursor').optional() });
const sendAgainBody = z.strictObject({ ids: z.array(mailId('value')).max(1000).optional() });

@KeelsonController('mail/undelivered')
export class UndeliveredController {
  constructor(
    @Inject(NOTIFICATIONS_OPTIONS) private readonly options: NotificationsSettings,
    private readonly jobs: Jobs,
    private readonly runs: JobRuns,
    private readonly trail: AuditTrail,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly cipher: MailCipher,
  ) {}

  @Get()
  @Permission(mailPermissions.manage)
  @Describe('Mail that the mail server has not accepted', listOf(undeliveredMailSchema))
  async list(
    @QueryInput(listQuery) { cursor }: z.output<typeof listQuery>,
  ): Promise<ListJson<UndeliveredMailJson>> {
    const found = await this.unit.read<
      Pick<UndeliveredMailJson, 'id' | 'errorCode' | 'state'> & MailWords & { createdAt: Date }
    >(sql`
      SELECT id::text, ${MAIL_WORDS}, created_at AS "createdAt", error_code AS "errorCode",
        CASE WHEN given_up THEN 'failed' WHEN error_code IS NULL THEN 'waiting' ELSE 'retrying' END AS state
      FROM keelson_mail mail WHERE ${sql.and(this.isUndelivered(), !cursor || sql`id < ${cursor}`)}
      ORDER BY mail.id DESC LIMIT ${PAGE + 1}`);
    return pageOf(
      found.map((mail) => ({
        id: mail.id,
        domain: this.cipher.decrypt(mail).to.split('@')[1] ?? '',
        state: mail.state,
        errorCode: mail.errorCode,
        cause: causeOf(mail.errorCode),
        createdAt: mail.createdAt.toISOString(),
      })),
      PAGE,
    );
  }

  @Post('send-again')
  @HttpCode(200)
  @Permission(mailPermissions.manage)
  @Describe('Queue undelivered mail again: that with the given ids, or all of it', sentAgainSchema)
  async sendAgain(@JsonBody(sendAgainBody) { ids }: z.output<typeof sendAgainBody>): Promise<SentAgainJson> {
    if (!this.options.smtpUrl && !this.options.mailbox) throw new Problem(409, 'no_mail_server');
    const mails = await this.unit.query<{ id: string; retrying: boolean }>(sql`
      SELECT id::text, error_code IS NOT NULL AND NOT given_up AS retrying FROM keelson_mail mail
      WHERE ${sql.and(this.isUndelivered(), !ids || sql`id = ANY (${ids})`)} ORDER BY mail.id FOR UPDATE`);
    // The next attempt may be ten minutes away, so a run that waits for it is replaced.
    for (const run of await this.queue(mails.filter(({ retrying }) => retrying)))
      await this.runs.cancel(run, { by: 'mailer', reason: 'mail.send_again' });
    await this.queue(mails);
    await this.unit.query(
      sql`UPDATE keelson_mail SET given_up = false WHERE id = ANY (${mails.map(({ id }) => id)})`,
    );
    if (mails.length > 0)
      this.trail.record({ kind: 'action', action: 'mail.send_again', details: { mails: mails.length } });
    return { queued: mails.length };
  }

  /** Returns the ids of the runs. Mail that is queued already keeps its run. */
  private queue(mails: { id: string }[]): Promise<string[]> {
    return this.jobs.enqueueMany(
      SendMail,
      mails.map(({ id }) => deliveryOf(id)),
    );
  }

  /** Mail that is overdue without an error has no worker, or was stored while no server was set. */
  private isUndelivered(): Sql | false {
    if (this.options.mailbox) return false;
    const overdue = new Date(this.clock.now().getTime() - OVERDUE_MS);
    return sql`sent_at IS NULL AND (error_code IS NOT NULL OR created_at < ${overdue})`;
  }
}
