import { Clock, Connections, Extensions, SetupError, sql, UnitOfWork } from 'keelson/core';
import { Job, type JobContext, type JobHandler, PermanentFailure } from 'keelson/jobs';
import { DAMAGED } from '../../core/src/internal.js';
import { MAIL_WORDS, MailCipher } from './mail-cipher.js';
import { ReceiptHandler } from './receipts.js';
import { Smtp, type StoredMail } from './smtp.js';

interface Delivery {
  mailId: string;
}

interface UnsentMail extends StoredMail {
  receipt: { handler: string; payload: unknown } | null;
}

/** The key keeps a mail from being queued twice. */
export function deliveryOf(mailId: string): { payload: Delivery; dedupeKey: string } {
  return { payload: { mailId }, dedupeKey: mailId };
}

/** The attempts span about eight hours, to outlast a mail server's bad night. */
@Job('mail.send', { attempts: 60, retryDelayMs: 10_000, timeoutMs: 120_000, concurrency: 2, atomic: true })
export class SendMail implements JobHandler<Delivery> {
  constructor(
    private readonly smtp: Smtp,
    private readonly unit: UnitOfWork,
    private readonly connections: Connections,
    private readonly clock: Clock,
    private readonly extensions: Extensions,
    private readonly cipher: MailCipher,
  ) {}

  async run({ mailId }: Delivery, { attempt, maxAttempts }: JobContext): Promise<void> {
    // A read outside the transaction, so that no connection waits on the mail server.
    const [unsent] = await this.unit.read<UnsentMail>(sql`
      SELECT message_id AS "messageId", ${MAIL_WORDS}, created_at AS "date", receipt
      FROM keelson_mail WHERE id = ${mailId} AND sent_at IS NULL`);
    if (!unsent) return;
    const { receipt, ...mail } = this.cipher.decrypt(unsent);
    const handler = this.extensions.all(ReceiptHandler).find(({ name }) => name === receipt?.handler);
    if (receipt && !handler)
      throw new SetupError(`No provider with @Contributes(ReceiptHandler) is named "${receipt.handler}".`);
    try {
      if (Object.values(mail).includes(DAMAGED))
        throw new PermanentFailure(`Mail ${mailId} cannot be decrypted.`);
      await this.smtp.send(mail);
    } catch (error) {
      const givenUp = error instanceof PermanentFailure || attempt >= maxAttempts;
      // Outside the unit, which is about to roll back.
      await this.connections.query(sql`
        UPDATE keelson_mail SET error_code = ${(error as { code?: string }).code}, given_up = ${givenUp} WHERE id = ${mailId}`);
      throw error;
    }
    await this.unit.query(sql`UPDATE keelson_mail SET sent_at = ${this.clock.now()} WHERE id = ${mailId}`);
    await handler?.accepted(receipt?.payload);
  }
}
