const YEARS = 3;
const REQUESTS_A_YEAR = 8;
const thisYear = new Date().getUTCFullYear();

/** The Monday of a week, counted from the one with 4 January. */
function monday(year, week, days = 0) {
  const sinceMonday = (new Date(Date.UTC(year, 0, 4)).getUTCDay() + 6) % 7;
  return new Date(Date.UTC(year, 0, 4 - sinceMonday + 7 * week + days)).toISOString().slice(0, 10);
}

const weeksOff = Array.from({ length: YEARS * REQUESTS_A_YEAR }, (_, n) =>
  monday(thisYear - (n % YEARS), 2 + 6 * Math.floor(n / YEARS)),
);

/** A day on which everyone has leave. */
export const DAY_OFF = monday(thisYear, 2, 1);

const officeSql = ({ name, size }) => `
  WITH policy AS (
    INSERT INTO leave_policy (name, days_per_year, carry_over_until) VALUES ('${name}', 30, '03-31') RETURNING id
  ), place AS (
    INSERT INTO office (name, time_zone, policy_id) SELECT '${name}', 'Europe/Berlin', id FROM policy RETURNING id
  ), people AS (
    INSERT INTO employee (staff_number, name, office_id, department, hire_date, entered_on)
    SELECT '${name}' || n, 'Person ' || md5('${name}' || n), place.id, 'Department ' || n % 40,
      DATE '2015-01-01' + n % 3000, DATE '${thisYear - YEARS + 1}-01-01'
    FROM place, generate_series(1, ${size}) AS n RETURNING id
  )
  INSERT INTO leave_request (employee_id, type_code, start_date, end_date, days, state)
  SELECT id, 'annual', day, day + 2, 3, 'approved' FROM people, unnest('{${weeksOff}}'::date[]) AS day`;

/**
 * Adds offices, each with a policy of its own, whose people have taken three days eight times a year for three years.
 * The app then posts their ledgers. It answers the offices with their ids.
 */
export async function addOffices(sql, hr, offices) {
  console.error(`Making three years of leave for ${offices.map(({ size }) => size).join(' and ')} people`);
  await sql(['SET session_replication_role = replica', ...offices.map(officeSql), 'ANALYZE'].join(';\n'));
  const added = [];
  for (const office of offices) {
    const [ids] = await sql(`SELECT id, policy_id AS "policyId" FROM office WHERE name = '${office.name}'`);
    await hr.post(`/api/leave-policies/${ids.policyId}/apply`);
    added.push({ ...office, ...ids });
  }
  await sql('VACUUM ANALYZE');
  return added;
}

function fileOf({ name, size }, heading, cells) {
  return [heading, ...Array.from({ length: size }, (_, n) => `${name}${n + 1},${cells}`)].join('\n');
}

/** One more request for each person of an office. */
export const leaveFile = (office) =>
  fileOf(
    office,
    'employee,type,startDate,endDate',
    `annual,${monday(thisYear, 5)},${monday(thisYear, 5, 1)}`,
  );

/** A balance for each, from which last year's and this year's leave is spent anew. */
export const openingFile = (office) => fileOf(office, 'employee,asOf,days', `${thisYear - 1}-01-01,4`);
