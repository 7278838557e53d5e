import { Task } from 'keelson/scheduler';
import { Mailer } from 'keelson/notifications';
import { z } from 'zod';

const params = z.object({ to: z.email(), text: z.string().max(2000) });

@Task('mail.remind', { permission: 'mail.remind', params })
export class SendReminder {
  constructor(private readonly mailer: Mailer) {}

  async run({ to, text }: z.output<typeof params>): Promise<void> {
    await this.mailer.send({ to, subject: 'Reminder', text, about: [] });
  }
}
