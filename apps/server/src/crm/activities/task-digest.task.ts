import { Clock, Directory, type DirectoryUser, Translator } from 'keelson/core';
import { Mailer } from 'keelson/notifications';
import { Task } from 'keelson/scheduler';
import { DataSource, LessThanOrEqual } from 'typeorm';
import { Activity } from './activity.entity.js';

const TASKS_LISTED = 50;

/** Mails each owner their open tasks that are due today or overdue. Whoever has none gets no mail. */
@Task('crm.task-digest', { permission: 'crm.automate' })
export class TaskDigest {
  constructor(
    private readonly dataSource: DataSource,
    private readonly directory: Directory,
    private readonly clock: Clock,
    private readonly translator: Translator,
    private readonly mailer: Mailer,
  ) {}

  async run(): Promise<void> {
    const owners = await this.dataSource.query<{ id: string }[]>(
      `SELECT DISTINCT owner_id AS id FROM activity WHERE kind = 'task' AND NOT done`,
    );
    for (const { id } of owners) {
      const owner = await this.directory.byId(id);
      if (owner?.email) await this.mail(owner, owner.email);
    }
  }

  private async mail(
    { id, timeZone, locale = this.translator.defaultLocale }: DirectoryUser,
    to: string,
  ): Promise<void> {
    const today = this.clock.today(timeZone);
    const [tasks, count] = await this.dataSource.manager.findAndCount(Activity, {
      where: { ownerId: id, kind: 'task', done: false, dueDate: LessThanOrEqual(today) },
      relations: { company: true },
      order: { dueDate: 'ASC', id: 'ASC' },
      take: TASKS_LISTED,
    });
    if (count === 0) return;

    const text = (key: string, params?: Record<string, string | number>): string =>
      this.translator.translate(locale, `crm.digest.${key}`, params);
    const lines = tasks.map(({ subject, company, dueDate }) => {
      const due = dueDate === today ? text('today') : text('overdue', { date: String(dueDate) });
      return `- ${[subject, company?.name, due].filter(Boolean).join(' · ')}`;
    });
    if (count > tasks.length) lines.push(text('more', { count: count - tasks.length }));
    await this.mailer.send({
      to,
      subject: text('subject', { count }),
      text: [text('intro'), '', ...lines].join('\n'),
      about: tasks.map((task) => ({ model: 'Activity', id: task.id })),
    });
  }
}
