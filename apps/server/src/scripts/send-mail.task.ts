import {
  bilingual,
  type RecordJson,
  Records,
  type Resource,
  Resources,
  Translator,
  UnitOfWork,
  valueIn,
} from 'keelson/core';
import { Mailer } from 'keelson/notifications';
import { Task, type TaskContext } from 'keelson/scheduler';
import { z } from 'zod';

const params = z.object({
  to: z.email().max(254),
  subject: z.string().trim().min(1).max(200),
  text: z.string().max(2000).optional(),
});

const RECORDS_LISTED = 200;
const LONGEST_LINE = 500;

export const sendMailMessages = bilingual({
  'task.mail.send': ['Send a mail', 'E-posta gönder'],
  'hint.task.mail.send': [
    'Below the text, it lists the records that were found or that fired the trigger.',
    'Metnin altında, bulunan ya da tetikleyiciyi çalıştıran kayıtları listeler.',
  ],
  'task.mail.send.to': ['To', 'Alıcı'],
  'task.mail.send.subject': ['Subject', 'Konu'],
  'task.mail.send.text': ['Text', 'Metin'],
  'mail.script.more': ['… and {count} more', '… ve {count} kayıt daha'],
  'mail.script.true': ['yes', 'evet'],
  'mail.script.false': ['no', 'hayır'],
});

/** Mails a text, with the records that the run is about, as its user may see them. */
@Task('mail.send', { permission: 'script.send_mail', params })
export class SendScriptMail {
  constructor(
    private readonly mailer: Mailer,
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly translator: Translator,
    private readonly unit: UnitOfWork,
  ) {}

  async run(
    { to, subject, text = '' }: z.output<typeof params>,
    { records, event }: TaskContext,
  ): Promise<void> {
    const { resource: name, ids = [] } = records ?? event ?? {};
    const resource = name === undefined ? undefined : this.resources.named(name);
    // A script cannot give the reason that opens such records.
    if (!resource || resource.declaration.asksReason) {
      await this.mailer.send({ to, subject, text, about: [] });
      return;
    }

    const listed = ids.slice(0, RECORDS_LISTED);
    const stored = new Map(
      (await this.records.getMany(resource, listed)).map((record) => [record.id, record]),
    );
    // Of a deleted record, only the id is left.
    const lines = listed.map((id) => {
      const record = stored.get(id);
      return record ? this.lineOf(resource, record, records?.fields ?? []) : `- ${id}`;
    });
    if (ids.length > RECORDS_LISTED) lines.push(this.word('more', { count: ids.length - RECORDS_LISTED }));
    await this.mailer.send({
      to,
      subject,
      text: [text, '', ...lines].join('\n').trim(),
      about: listed.map((id) => ({ model: resource.model.name, id })),
    });
  }

  private lineOf(resource: Resource, record: RecordJson, names: readonly string[]): string {
    const { locale } = this.unit.call;
    const values = resource.model.allFields
      .filter(({ name }) => names.includes(name) && valueIn(record, name) != null)
      .map((field) => {
        const value = valueIn(record, field.name);
        const isChoice = field.kind === 'choice' && !field.column.mask;
        const shown = isChoice
          ? this.translator.choiceLabel(locale, field, String(value))
          : this.textOf(value);
        return `${this.translator.fieldLabel(locale, field)}: ${shown}`;
      });
    return `- ${[record._label, ...values].join(' · ')}`.replace(/\s+/g, ' ').slice(0, LONGEST_LINE);
  }

  private textOf(value: unknown): string {
    if (typeof value === 'boolean') return this.word(String(value));
    if (Array.isArray(value)) return value.map((item) => this.textOf(item)).join(', ');
    if (typeof value !== 'object') return String(value as string | number);
    // A relation, an amount with its currency, or a child row.
    const parts = Object.entries(value ?? {}).filter(
      ([name, part]) => !/^(id$|_)/.test(name) && part !== null,
    );
    return parts.map(([, part]) => this.textOf(part)).join(' ');
  }

  private word(key: string, values?: Record<string, number>): string {
    return this.translator.translate(this.unit.call.locale, `mail.script.${key}`, values);
  }
}
