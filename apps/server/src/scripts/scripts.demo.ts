import { Injectable } from '@nestjs/common';
import { Clock, Contributes, Directory, type DirectoryUser } from 'keelson/core';
import { nextCronTime } from 'keelson/jobs';
import { Schedule, Script, Trigger } from 'keelson/scheduler';
import { DataSource } from 'typeorm';
import { DemoPart } from '../demo/demo.js';

const timeZone = 'Europe/Berlin';

const scheduled = [
  {
    script: 'Remind leave approvers',
    task: 'leave.remind-approvers',
    name: 'Before the weekend',
    cron: '0 14 * * 4',
  },
  { script: 'Task digest', task: 'crm.task-digest', name: 'Weekday mornings', cron: '0 8 * * 1-5' },
];

@Contributes(DemoPart)
@Injectable()
export class ScriptsDemo implements DemoPart {
  readonly order = 90;

  constructor(
    private readonly dataSource: DataSource,
    private readonly directory: Directory,
    private readonly clock: Clock,
  ) {}

  async load(): Promise<void> {
    const { manager } = this.dataSource;
    const admin = (await this.directory.byName('admin')) as DirectoryUser;
    const now = this.clock.now();
    const byAdmin = { updatedAt: now, updatedBy: admin.name };
    const asAdmin = { ...byAdmin, runAsId: admin.id, runAs: admin.name };
    const addScript = async (name: string, task: string): Promise<string> =>
      (await manager.save(Script, { ...byAdmin, name, task })).id;

    for (const { script, task, name, cron } of scheduled) {
      const scriptId = await addScript(script, task);
      const nextRunAt = nextCronTime(cron, now, timeZone);
      await manager.save(Schedule, { ...asAdmin, name, scriptId, cron, timeZone, nextRunAt });
    }
    await manager.save(Trigger, {
      ...asAdmin,
      name: 'A deal is won',
      scriptId: await addScript('Welcome a new customer', 'crm.start-customer'),
      resource: 'deals',
      event: 'transitioned' as const,
      transition: 'win',
    });
  }
}
