import { Module } from '@nestjs/common';
import { bilingual, Catalog, contribute, MenuEntry, Migration } from 'keelson/core';
import { configurable, contributeFrom, encryptedColumns } from '../../core/src/internal.js';
import { DeleteOldMail } from './delete-old-mail.job.js';
import { MailCipher, mailColumns } from './mail-cipher.js';
import { MailEraser } from './mail-eraser.js';
import { MailSection } from './mail-section.js';
import { MailboxController } from './mailbox.controller.js';
import { Mailer } from './mailer.js';
import { TrackMailDelivery1799000000950 } from './migrations/track-delivery.js';
import {
  NOTIFICATIONS_OPTIONS,
  type NotificationsOptions,
  notificationsOptions,
  type NotificationsSettings,
} from './notifications.options.js';
import { mailPermissions } from './permissions.js';
import { SendMail } from './send-mail.job.js';
import { Smtp } from './smtp.js';
import { StoredMails } from './stored-mails.js';
import { UndeliveredController } from './undelivered.controller.js';

const messages = bilingual({
  'menu.mail': ['Mailbox', 'Posta kutusu'],
  'menu.undeliveredMail': ['Undelivered mail', 'İletilemeyen e-postalar'],
  'problem.no_mail_server': [
    'No mail server is set up, so nothing can be sent.',
    'E-posta sunucusu ayarlanmadığı için hiçbir ileti gönderilemez.',
  ],
  'eraser.mail': ['Stored mail', 'Saklanan e-postalar'],
});

const mailboxPage: MenuEntry = { name: 'mail', path: '/mail', section: 'work', icon: 'mail', order: 90 };
const undeliveredPage: MenuEntry = {
  name: 'undeliveredMail',
  path: '/mail/undelivered',
  section: 'admin',
  icon: 'mail',
  order: 345,
  permission: mailPermissions.manage,
};

/** Mail that is queued in the caller's transaction and sent by a job. It needs `JobsModule`. */
@Module({
  controllers: [MailboxController, UndeliveredController],
  providers: [
    MailCipher,
    StoredMails,
    encryptedColumns(...mailColumns),
    Mailer,
    Smtp,
    SendMail,
    DeleteOldMail,
    MailEraser,
    MailSection,
    contribute(Catalog, messages),
    contribute(Migration, TrackMailDelivery1799000000950),
    contributeFrom(MenuEntry, [NOTIFICATIONS_OPTIONS], ({ mailbox }: NotificationsSettings) => [
      mailbox ? mailboxPage : undeliveredPage,
    ]),
  ],
  exports: [Mailer],
})
export class NotificationsModule extends configurable<NotificationsOptions>(
  NOTIFICATIONS_OPTIONS,
  notificationsOptions,
  ['KeelsonModule', 'JobsModule'],
) {}
