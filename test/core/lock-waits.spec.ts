import { jest } from '@jest/globals';
import { Connections, UnitOfWork } from 'keelson/core';
import { Company, ok, refusal } from '../leave/company.js';
import { useApp } from '../support/app.js';
import { describeOnServer } from '../support/on-server.js';
import { until } from '../support/until.js';

const LOCK_WAITERS = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;

describeOnServer('while a slow call holds locks', () => {
  const app = useApp();
  const company = new Company(app);

  it('tells the people in a leave import’s preview to try again, and serves everyone else', async () => {
    company.goTo('2027-01-04');
    const people = await Promise.all(Array.from({ length: 12 }, () => company.hire()));
    const bystander = await company.hire();
    const rows = people.map((_, at) => `T${at + 1},annual,2027-06-07,2027-06-08`);
    const ask = (person: string) => company.draft(person, '2027-07-05', '2027-07-06');

    // The preview stops just before it rolls its rows back, with all of its locks taken.
    const [paused, resumed] = [signal(), signal()];
    const unit = app.nest.get(UnitOfWork);
    const savepoint = unit.savepoint.bind(unit);
    jest.spyOn(unit, 'savepoint').mockImplementationOnce((work) =>
      savepoint(() =>
        work().finally(() => {
          paused.send();
          return resumed.received;
        }),
      ),
    );
    const csv = ['Employee,Type,First day,Last day', ...rows].join('\n');
    const preview = company.post('hr', '/api/leave-requests/import/preview', { csv });
    await paused.received;

    try {
      const colliding = Promise.all([...people, ...people, ...people, ...people].map(ask));
      await until(async () => (await app.sql(LOCK_WAITERS)).length === 8);
      const others = await Promise.all([
        company.get('hr', '/_keelson/ready'),
        company.get('sales', '/api/companies'),
        ask(bystander),
      ]);
      expect(others.map(({ status }) => status)).toEqual([200, 200, 201]);
      const refused = await colliding;
      expect(new Set(refused.map(refusal))).toEqual(new Set(['409 busy']));
      expect(refused[0].headers['retry-after']).toBe('2');
      expect(refused[0].body.detail).toContain('Try again');
    } finally {
      resumed.send();
    }
    expect(ok(await preview)).toMatchObject({ created: 12, failed: 0 });
    ok(await ask(people[0]));
  });

  it('serves a caller whose session row is locked', async () => {
    const sales = await company.as('sales');
    const holder = await app.nest.get(Connections).pool.connect();
    await holder.query('BEGIN; SELECT FROM keelson_credential FOR UPDATE');
    await sales.post('/_keelson/keepalive').expect(200);
    await holder.query('ROLLBACK').finally(() => holder.release());
  });
});

function signal() {
  let send: () => void;
  const received = new Promise<void>((resolve) => (send = resolve));
  return { send, received };
}
