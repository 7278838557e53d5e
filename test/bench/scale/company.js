import { createHash } from 'node:crypto';

const ENTRIES_AN_EMPLOYEE = 20;

/** The id that the statements below give to employee number `n`. */
export function employeeId(n) {
  return createHash('md5')
    .update(String(n))
    .digest('hex')
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

const idOf = (n) => `md5((${n})::text)::uuid`;

/** Teams of ten, who borrow their encrypted values from the demo. Everyone has leave, half were sick, and one in fifty waits for an approval, as do the demo manager's reports. */
const people = (size) => `
  INSERT INTO employee (id, staff_number, name, email, office_id, department, job_title, manager_id, hire_date,
    birth_date, national_id, iban, salary)
  SELECT ${idOf('n')}, 'S' || n, 'Person ' || md5('name' || n), 'person' || n || '@example.com',
    (SELECT id FROM office WHERE name = 'Berlin'), 'Department ' || n % 40, 'Engineer',
    CASE WHEN n <= 5 THEN (SELECT employee_id FROM app_user WHERE name = 'manager') ELSE ${idOf('1 + n / 10')} END,
    DATE '2015-01-01' + n % 3000, DATE '1970-01-01' + n % 9000, (SELECT max(national_id) FROM employee), (SELECT max(iban) FROM employee),
    '{"amount": "5200.00", "currency": "EUR"}'
  FROM generate_series(1, ${size}) AS n;

  INSERT INTO leave_request (employee_id, type_code, start_date, end_date, days, state, sickness)
  SELECT ${idOf('n')}, 'sick', current_date - 9 - n % 300, current_date - 7 - n % 300, 2, 'reported', true
  FROM generate_series(1, ${size}, 2) AS n;

  WITH requests AS (
    INSERT INTO leave_request (employee_id, type_code, start_date, end_date, days, state)
    SELECT ${idOf('n')}, 'annual', current_date + 30, current_date + 31, 2,
      CASE WHEN n <= 5 OR n % 50 = 0 THEN 'submitted' ELSE 'approved' END
    FROM generate_series(1, ${size}) AS n
    RETURNING id
  )
  INSERT INTO keelson_workflow_moves (model, record, at, transition, from_state, to_state, submits, version, user_id, user_name)
  SELECT 'LeaveRequest', id, now(), 'submit', 'draft', 'submitted', true, 1, 'someone', 'someone' FROM requests`;

/**
 * Over a year, and spread evenly over the people: 30% changes, 1% reveals, 2% pages of 50 and the rest reads of one
 * record. The oldest hundred have a screen and an action that no later one has. `n` is the entry and `who` its person, in an order
 * that scatters each person's entries over the table.
 */
const trail = (size) => `
  INSERT INTO keelson_audit_entries (at, salt, request_id, user_name, kind, operation, screen, action, model, record,
    fields, old_values, new_values, revealed, reads)
  SELECT now() - interval '365 days' * (1 - n::float8 / ${size * ENTRIES_AN_EMPLOYEE}), request, request, 'user' || n % 200, kind,
    CASE WHEN kind = 'update' THEN kind END, CASE WHEN n < 100 THEN 'directory' ELSE 'employees' END,
    CASE WHEN n < 100 THEN 'export' ELSE kind END, 'Employee', CASE WHEN kind <> 'read' THEN ${idOf('who')} END,
    CASE WHEN kind = 'update' THEN ARRAY['jobTitle'] END,
    CASE WHEN kind = 'update' THEN ARRAY['Grade ' || n] END,
    CASE WHEN kind = 'update' THEN ARRAY['Grade ' || n + 1] END,
    CASE WHEN kind = 'reveal' THEN ARRAY['iban'] END,
    CASE WHEN share >= 98 THEN
      (SELECT jsonb_build_object('Employee', jsonb_agg(${idOf(`1 + (who + row) % ${size}`)})) FROM generate_series(0, 49) AS row)
    WHEN kind = 'read' THEN jsonb_build_object('Employee', jsonb_build_array(${idOf('who')})) END
  FROM generate_series(0, ${size * ENTRIES_AN_EMPLOYEE - 1}) AS n,
    LATERAL (SELECT 1 + n::bigint * 7919 % ${size} AS who, (n + n / ${size} * 5) % 100 AS share, ${idOf("'r' || n")} AS request OFFSET 0) AS chosen,
    LATERAL (SELECT CASE WHEN share < 30 THEN 'update' WHEN share = 30 THEN 'reveal' ELSE 'read' END AS kind) AS named`;

/** Adds that many employees to the demo company, with no trail. */
export async function addPeople(sql, size) {
  console.error(`Making ${size} employees`);
  await sql(`SET session_replication_role = replica; ${people(size)}`);
  await sql('VACUUM ANALYZE');
}

/**
 * Adds that many employees to the demo company, and twenty audit entries for each. Triggers are off and the trail's
 * indexes are built afterwards, which takes a fraction of the time and leaves these entries unsealed.
 */
export async function growCompany(sql, size) {
  console.error(`Making ${size} employees and ${size * ENTRIES_AN_EMPLOYEE} audit entries`);
  const indexes = await sql(`SELECT indexname AS name, indexdef AS definition FROM pg_indexes
    WHERE tablename = 'keelson_audit_entries' AND indexname NOT LIKE '%pkey'`);
  const statements = [
    `SET session_replication_role = replica; SET maintenance_work_mem = '512MB'`,
    ...indexes.map(({ name }) => `DROP INDEX ${name}`),
    people(size),
    trail(size),
    ...indexes.map(({ definition }) => definition),
  ];
  await sql(statements.join(';\n'));
  await sql('VACUUM ANALYZE');
  await sql('CHECKPOINT');
}
