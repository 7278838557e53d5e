import { Injectable } from '@nestjs/common';
import { Cron, CronExpression, Interval, ScheduleModule, SchedulerRegistry } from '@nestjs/schedule';
import { UnitOfWork } from 'keelson/core';
import { Durable } from 'keelson/jobs';
import { drainQueue, tickSchedules } from 'keelson/testing';
import { describeOnServer } from '../support/on-server.js';
import { QueueApp, withQueueApp } from './support/queue-app.js';

const calls: string[] = [];
let failures = 0;

@Injectable()
class Chores {
  constructor(private readonly unit: UnitOfWork) {}

  @Durable()
  @Cron(CronExpression.MONDAY_TO_FRIDAY_AT_09_30AM, { timeZone: 'Europe/Istanbul' })
  async closeDay() {
    calls.push(this.unit.actor.name);
    await this.unit.query('INSERT INTO closed DEFAULT VALUES');
    if (failures-- > 0) throw new Error('Not now');
  }

  @Interval('chores.poll', 86_400_000)
  @Durable({ attempts: 1 })
  poll() {}

  @Durable({ name: 'chores.off' })
  @Cron('0 0 * * *', { disabled: true })
  off() {}

  @Cron('0 0 1 1 *', { name: 'plain' })
  plain() {}
}

const setup = { imports: [ScheduleModule.forRoot()], providers: [Chores] };

describe('a durable method', () => {
  const app = new QueueApp();
  const workAt = async (time: string, apps = [app]) => {
    for (const each of apps) each.clock.set(time);
    await Promise.all(apps.map((each) => tickSchedules(each.nest)));
    await Promise.all(apps.map((each) => drainQueue(each.nest)));
  };

  beforeAll(async () => {
    await app.start(setup);
    await app.sql('CREATE TABLE closed ()');
    await workAt('2027-03-22T06:00:00Z');
  });
  beforeEach(() => void (calls.length = 0));
  afterAll(() => app.stop());

  it('is a job with a schedule, and Nest fires only the other methods', async () => {
    expect((await app.runs.overview()).schedules.sort((a, b) => a.name.localeCompare(b.name))).toMatchObject([
      { name: 'Chores.closeDay', cron: '0 30 09 * * 1-5', nextRunAt: '2027-03-22T06:30:00.000Z' },
      { name: 'chores.off', nextRunAt: null },
      { name: 'chores.poll', everyMs: 86_400_000 },
    ]);
    const nests = app.nest.select(setup.imports[0]).get(SchedulerRegistry, { strict: true });
    expect([[...nests.getCronJobs().keys()], nests.getIntervals()]).toEqual([['plain'], []]);
  });

  it('runs in a unit of work, and is retried', async () => {
    failures = 1;
    await workAt('2027-03-22T06:30:00Z');
    expect(await app.sql('SELECT FROM closed')).toHaveLength(0);
    await workAt('2027-03-22T06:31:00Z');
    expect(calls).toEqual(['job:Chores.closeDay', 'job:Chores.closeDay']);
    expect(await app.sql('SELECT FROM closed')).toHaveLength(1);
  });

  describeOnServer('with a second process', () => {
    it('runs once, also for a time at which none was up', () =>
      withQueueApp({ ...setup, database: app.database.options }, async (other) => {
        await workAt('2027-03-23T11:00:00Z', [app, other]);
        expect(calls).toHaveLength(1);
      }));
  });
});

it.each([
  [() => {}, 'add @Cron() or @Interval()'],
  [Cron(new Date('2099-01-01')), 'it needs a cron'],
  [Cron('0 9 * * *', { utcOffset: 120 }), 'name a timeZone'],
  [Cron('61 9 * * *'), 'cron invalid'],
  [Interval(200), 'schedule.everyMs'],
])('stops the boot, and names the method, for mistake %#', async (timing: MethodDecorator, message) => {
  @Injectable()
  class Wrong {
    @Durable()
    @timing
    chore() {}
  }
  const booting = withQueueApp({ providers: [Wrong] });
  await expect(booting).rejects.toThrow('@Durable() on Wrong.chore');
  await expect(booting).rejects.toThrow(message);
});
