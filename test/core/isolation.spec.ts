import { Connections } from 'keelson/core';
import { Company, ok } from '../leave/company.js';
import { useApp } from '../support/app.js';
import { describeOnServer } from '../support/on-server.js';
import { until } from '../support/until.js';

describeOnServer('a database whose default is repeatable read', () => {
  const app = useApp();
  const company = new Company(app);
  const waiters = (count: number) =>
    until(async () => {
      const waiting = await app.sql(
        `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
      );
      return waiting.length >= count;
    });

  beforeAll(async () => {
    const { pool } = app.nest.get(Connections);
    const all = await Promise.all(Array.from({ length: pool.options.max }, () => pool.connect()));
    const name = new URL(app.database.options.url).pathname.slice(1);
    await all[0].query(`ALTER DATABASE ${name} SET default_transaction_isolation = 'repeatable read'`);
    for (const connection of all) connection.release(true);
    expect(await app.sql('SHOW transaction_isolation')).toEqual([
      { transaction_isolation: 'repeatable read' },
    ]);
    company.goTo('2027-01-04');
  });

  it('lets only as many simultaneous leave submissions pass as the balance covers', async () => {
    const person = await company.hire();
    const drafts = [];
    for (const [from, to] of [
      ['2027-02-01', '2027-02-19'],
      ['2027-06-07', '2027-06-25'],
      ['2027-07-05', '2027-07-23'],
      ['2027-09-06', '2027-09-24'],
    ])
      drafts.push(ok(await company.draft(person, from, to)).id);

    const holder = await app.nest.get(Connections).pool.connect();
    await holder.query(`BEGIN; SELECT FROM employee WHERE id = '${person}' FOR NO KEY UPDATE`);
    const submissions = Promise.all(drafts.map((id) => company.move('hr', id, 'submit')));
    await waiters(4);
    await holder.query('COMMIT').finally(() => holder.release());

    expect((await submissions).filter((response) => response.ok)).toHaveLength(2);
    expect((await company.balance(person)).available).toBe(0);
  });

  it('applies a statement outside a unit on top of a concurrent write', async () => {
    await app.sql('CREATE TABLE counter AS SELECT 0 AS n');
    const holder = await app.nest.get(Connections).pool.connect();
    await holder.query('BEGIN; UPDATE counter SET n = n + 1');
    const second = app.sql('UPDATE counter SET n = n + 1 RETURNING n');
    await waiters(1);
    await holder.query('COMMIT').finally(() => holder.release());
    expect(await second).toEqual([{ n: 2 }]);
  });
});
