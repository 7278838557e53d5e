import { z } from 'zod';

export interface NotificationsOptions {
  /** `smtp://user:password@host:587` or `smtps://…`. Without it mail is stored, and not sent. */
  smtpUrl?: string;
  /** The sender, such as `HR <hr@example.com>`. Needed with `smtpUrl`. */
  from?: string;
  /** Without `smtpUrl`, shows each user their mail on a page. For demos and development. */
  mailbox?: boolean;
  /** How long a mail is stored. 30 days by default. */
  keepDays?: number;
}

export const NOTIFICATIONS_OPTIONS = Symbol('NotificationsOptions');

export const notificationsOptions = z
  .strictObject({
    smtpUrl: z.url({ protocol: /^smtps?$/, error: 'must be an smtp:// or smtps:// address' }).optional(),
    from: z
      .string()
      .regex(/^[^\r\n]*[^\s@<]+@[^\s@>]+>?$/, 'must be an e-mail address')
      .optional(),
    mailbox: z.boolean().default(false),
    keepDays: z.int().min(1).max(3650).default(30),
  })
  .refine(({ smtpUrl, from }) => !smtpUrl || from, { path: ['from'], error: 'is needed with smtpUrl' })
  .transform((options) => ({ ...options, mailbox: options.mailbox && !options.smtpUrl }));

export type NotificationsSettings = z.output<typeof notificationsOptions>;
