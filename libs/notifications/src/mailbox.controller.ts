import { Get, Inject } from '@nestjs/common';
import {
  type Actor,
  can,
  CurrentActor,
  Describe,
  Directory,
  Extensions,
  type ListJson,
  Problem,
  QueryInput,
  SignedIn,
  sql,
} from 'keelson/core';
import { z } from 'zod';
import { listOf } from '../../core/src/api.js';
import { KeelsonController, pageOf } from '../../core/src/internal.js';
import { type MailJson, mailSchema } from './api.js';
import { NOTIFICATIONS_OPTIONS, type NotificationsSettings } from './notifications.options.js';
import { mailPermissions } from './permissions.js';
import { type ReadMail, StoredMails } from './stored-mails.js';

const PAGE = 50;
const mailQuery = z.strictObject({
  cursor: z
    .string()
    .refine((id) => /^\d{1,18}$/.test(id), 'cursor')
    .optional(),
});

@KeelsonController('mail')
export class MailboxController {
  constructor(
    @Inject(NOTIFICATIONS_OPTIONS) private readonly options: NotificationsSettings,
    private readonly extensions: Extensions,
    private readonly mails: StoredMails,
  ) {}

  @Get()
  @SignedIn()
  @Describe("The caller's mail, in an app that shows mail instead of sending it", listOf(mailSchema))
  async list(
    @QueryInput(mailQuery) { cursor }: z.output<typeof mailQuery>,
    @CurrentActor() actor: Actor,
  ): Promise<ListJson<MailJson>> {
    if (!this.options.mailbox) throw Problem.notFound();
    const user = await this.extensions.optional(Directory)?.byId(actor.id);
    const isShown = ({ to }: ReadMail): boolean =>
      can(actor, mailPermissions.readAll) || to.toLowerCase() === user?.email?.toLowerCase();
    const found = await this.mails.find(isShown, !cursor || sql`id < ${cursor}`, PAGE + 1);
    const mails = found.map(({ id, to, subject, text, createdAt }) => ({
      id,
      to,
      subject,
      text,
      createdAt: createdAt.toISOString(),
    }));
    return pageOf(mails, PAGE);
  }
}
