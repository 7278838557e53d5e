import { serviceActor, UnitOfWork } from 'keelson/core';
import { Presence } from '../../apps/server/src/leave/staffing/presence.js';
import { identifiers } from '../../apps/server/src/people/unique-identifiers.js';
import { useApp } from '../support/app.js';

const app = useApp();

beforeAll(() =>
  app.sql(`SET LOCAL session_replication_role = replica;
    INSERT INTO employee (staff_number, name, email, office_id, department, hire_date)
    SELECT 'X' || n, 'Person ' || n, n || '@example.com', (SELECT id FROM office LIMIT 1),
      CASE WHEN n <= 3 THEN 'Kıyı' ELSE 'Depot ' || n % 7 END, '2020-01-01'
    FROM generate_series(1, 3000) AS n;
    ANALYZE employee`),
);

it.each(Object.values(identifiers))(
  'lets PostgreSQL know that a $column is rare',
  async ({ column, folded }) => {
    const [row] = await app.sql(
      `EXPLAIN (FORMAT JSON) SELECT FROM employee WHERE ${folded(column)} = (SELECT ${folded(`'x'`)})`,
    );
    expect(row['QUERY PLAN'][0].Plan['Plan Rows']).toBe(1);
  },
);

it.each([
  ['KIYI', 3, 0],
  ['KIYI', 4, 1],
  ['Depot 1', 400, 0],
  ['Depot 1', 440, 1],
])(
  'finds whether %s has %d people at work, without a scan for a small team',
  async (department, people, uncovered) => {
    const unit = app.nest.get(UnitOfWork);
    const gap = { date: '2027-03-03', weekday: 'wed', half: 'morning', employeeId: 'nobody' } as const;
    const rowsScanned = async () =>
      Number((await unit.query(`SELECT pg_stat_get_xact_tuples_returned('employee'::regclass) AS n`))[0].n);
    await unit.run({ actor: serviceActor('test') }, async () => {
      const before = await rowsScanned();
      const team = { department, people, officeId: null, managerId: null };
      expect((await app.nest.get(Presence).uncovered(team, [gap])).size).toBe(uncovered);
      if (people < 10) expect((await rowsScanned()) - before).toBeLessThan(100);
    });
  },
);
