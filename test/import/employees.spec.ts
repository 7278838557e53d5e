import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Extensions } from 'keelson/core';
import type { Agent } from 'supertest';
import { useApp } from '../support/app.js';
import { samples } from '../support/parts.js';
import { bytesOf, csv, faultsOf, type Step, upload, warningsOf } from './uploads.js';

const app = useApp();
let admin: Agent;
let hr: Agent;

beforeAll(async () => {
  [admin, hr] = [await app.as('admin'), await app.as('hr')];
});

const NEW = { defaults: { office: 'Berlin', hireDate: '2020-01-02' } };
const UPSERT = { mode: 'upsert' };
const run = async (agent: Agent, file: string | Buffer, options = {}, step: Step = '') =>
  (await upload(agent, 'employees', file, options, step).expect(200)).body;
const stored = async (staffNumber: string) =>
  (
    await app.sql(
      `SELECT person.*, boss.staff_number AS boss FROM employee person
       LEFT JOIN employee boss ON boss.id = person.manager_id WHERE person.staff_number = $1`,
      [staffNumber],
    )
  )[0];

describe('relations', () => {
  test('finds a manager by staff number, e-mail or name, in a later row or in the database', async () => {
    await run(admin, csv('staffNumber,name,email', 'R0,Işıl Öz,isil@example.com'), NEW);
    const file = csv(
      'staffNumber,name,email,manager,office',
      'R1,One,,R5,istanbul',
      'R2,Two,,FIVE@example.com,İSTANBUL',
      'R3,Three,,the  fifth,',
      'R4,Four,,IŞIL ÖZ,',
      'R5,The Fifth,five@example.com,R0,',
    );
    expect(await run(admin, file, NEW)).toMatchObject({ created: 5, errors: [] });
    const bosses = await Promise.all(
      ['R1', 'R2', 'R3', 'R4', 'R5'].map(async (number) => (await stored(number)).boss),
    );
    expect(bosses).toEqual(['R5', 'R5', 'R5', 'R0', 'R0']);
  });

  test('fails a row whose relation is missing, ambiguous, failed or circular', async () => {
    const file = csv(
      'staffNumber,name,manager,endDate',
      'F1,Twin,nobody,',
      'F2,Twin,,',
      'F3,Asks for a twin,Twin,',
      'F4,Two levels down,F5,',
      'F5,One level down,F6,',
      'F6,Left before coming,,2019-01-01',
      'F7,Egg,F8,',
      'F8,Hen,F7,',
    );
    const result = await run(admin, file, NEW);
    expect(faultsOf(result)).toEqual([
      '2 manager missing_record',
      '4 manager ambiguous_record',
      '5 manager related_row_failed',
      '6 manager related_row_failed',
      '7 endDate ends_before_hire',
      '8 manager reporting_cycle',
      '9 manager reporting_cycle',
    ]);
    expect(result.created).toBe(1);
  });

  test('imports a chain of managers that runs backwards across several statements', async () => {
    const rows = Array.from({ length: 2500 }, (_, at) => `C${at},Link,${at < 2499 ? `C${at + 1}` : ''}`);
    expect(await run(admin, csv('staffNumber,name,manager', ...rows), NEW, '/preview')).toMatchObject({
      created: 2500,
      failed: 0,
    });
  });

  test('reads a list of choices by value or by label', async () => {
    await run(admin, csv('staffNumber,name,workWeek', 'W1,Part time,"Monday; ÇARŞAMBA, fri"'), NEW);
    expect((await stored('W1')).work_week).toEqual(['mon', 'wed', 'fri']);
  });
});

describe('masked fields', () => {
  const secrets = (number: string) =>
    csv('staffNumber,name,nationalId,salary,birthDate', `${number},Secret,12345678901,"4,321.50",1 May 1980`);

  test('are masked in the preview and the outline, and never quoted in a message', async () => {
    const file = `${secrets('M1')}M2,Bad,${'7'.repeat(61)},98765x,31.02.1977\n`;
    const preview = await run(hr, file, NEW, '/preview');
    expect(preview.preview[0]).toMatchObject({
      nationalId: '•••• 8901',
      salary: '••••',
      birthDate: '••••',
      office: { label: 'Berlin' },
    });
    expect(preview.errors).toHaveLength(3);
    expect(JSON.stringify([preview, await run(hr, file, {}, '/outline')])).not.toMatch(
      /1234567|321|1980|7777|98765|1977/,
    );
  });

  test('keep their values when the mask comes back, and a mask in a new row fails it', async () => {
    await run(hr, secrets('M3'), NEW);
    const file = csv('staffNumber,name,nationalId,salary', 'M3,Secret,•••• 8901,••••', 'M4,New,•••• 8901,');
    const result = await run(hr, file, { ...NEW, ...UPSERT });
    expect([result.unchanged, faultsOf(result)]).toEqual([1, ['3 nationalId mask_as_value']]);
    expect((await stored('M3')).national_id).toBe('12345678901');
  });

  test('give someone who cannot reveal the same answer for a right and a wrong guess', async () => {
    await run(hr, secrets('M5'), NEW);
    const guess = (salary: string, step: Step) =>
      run(admin, csv('staffNumber,salary', `M5,${salary}`), UPSERT, step);
    for (const step of ['/preview', ''] as const) {
      const right = { ...(await guess('4321.50', step)), importId: null };
      expect([right.unchanged, warningsOf(right)]).toEqual([1, ['masked_value_kept']]);
      expect({ ...(await guess('9999.99', step)), importId: null }).toEqual(right);
    }
    expect((await stored('M5')).salary.amount).toBe('4321.50');
  });

  test('can be changed by someone who can reveal, and filled in by anyone while empty', async () => {
    await run(hr, secrets('M6'), NEW);
    expect((await run(hr, csv('staffNumber,salary', 'M6,5000 TL'), UPSERT)).updated).toBe(1);
    expect((await run(admin, csv('staffNumber,notes', 'M6,First note'), UPSERT)).updated).toBe(1);
    expect(await stored('M6')).toMatchObject({
      salary: { amount: '5000.00', currency: 'TRY' },
      notes: 'First note',
    });
  });
});

test('audits each record, with masks, and leaves no trace of a preview', async () => {
  const file = csv('staffNumber,name,nationalId', 'A1,First,12345678901', 'A2,Second,');
  const entries = async () =>
    (await admin.get('/_keelson/audit?filter[kind][eq]=import&limit=3').expect(200)).body.items;
  const before = await entries();
  await run(admin, file, NEW, '/preview');
  expect(await entries()).toEqual(before);

  await run(admin, file, NEW);
  const [one, two, older] = await entries();
  expect([one.record, two.record].sort()).toEqual([(await stored('A1')).id, (await stored('A2')).id].sort());
  expect([one.user, one.requestId === two.requestId, one.requestId === older?.requestId]).toEqual([
    'admin',
    true,
    false,
  ]);
  expect([...one.changes, ...two.changes]).toContainEqual(
    expect.objectContaining({ field: 'nationalId', new: '•••• 8901' }),
  );
});

test('leaves nothing when the database fails half way', async () => {
  await app.sql(`
    CREATE FUNCTION crash() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'disk full' USING ERRCODE = '53100'; END $$;
    CREATE TRIGGER crash BEFORE INSERT ON employee FOR EACH ROW WHEN (NEW.staff_number = 'H2400') EXECUTE FUNCTION crash()`);
  const rows = Array.from({ length: 2500 }, (_, at) => `H${at},Half`);
  app.nest.useLogger(false);
  const { status } = await upload(admin, 'employees', csv('staffNumber,name', ...rows), NEW);
  await app.sql('DROP FUNCTION crash CASCADE');
  expect([status >= 500, await stored('H0')]).toEqual([true, undefined]);
});

test.each([
  ['hr', 'csv', 'en-US'],
  ['admin', 'xlsx', 'tr'],
])(
  'an export by %s as %s in %s changes nothing when imported back, though managers share a name',
  async (user, format, locale) => {
    await run(
      admin,
      csv('staffNumber,name,manager', 'E1,Same Name,', 'E2,Same Name,', 'E3,Reports to one,E2'),
      { ...NEW, ...UPSERT },
    );
    const agent = await app.as(user);
    const file = await bytesOf(
      agent.get('/api/employees/export').query({ format }).set('Accept-Language', locale),
    );
    const [{ count }] = await app.sql('SELECT count(*)::int FROM employee');
    expect(await run(agent, file, UPSERT)).toMatchObject({
      errors: [],
      warnings: [],
      created: 0,
      updated: 0,
      unchanged: count,
    });
  },
);

describe('the import command', () => {
  const folder = mkdtempSync(join(tmpdir(), 'keelson-import-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  async function command(content: string, flags: object) {
    const path = join(folder, 'staff.csv');
    writeFileSync(path, content);
    const lines: string[] = [];
    const found = app.nest
      .get(Extensions)
      .all(Command)
      .find(({ name }) => name === 'import')!;
    const code = await found.run({
      args: ['employees', path],
      flags: { as: 'admin', ...flags },
      print: (line) => lines.push(line),
      boot: async () => {},
    });
    return { code, lines };
  }
  const file = csv(
    'staffNumber,name,office,hireDate',
    'K1,Good,Berlin,04.03.2020',
    'K2,Bad,Atlantis,2020-01-01',
  );

  test('names the row and column of each error, exits with 1, and saves nothing on a dry run', async () => {
    const { code, lines } = await command(file, { 'dry-run': true });
    expect([code, await stored('K1')]).toEqual([1, undefined]);
    expect(lines).toContain('Row 3: office: No such record was found.');
  });

  test('imports in the given locale and prints JSON', async () => {
    const { lines } = await command(file, { json: true, locale: 'tr' });
    expect(JSON.parse(lines.join())).toMatchObject({ created: 1, failed: 1 });
    expect((await stored('K1')).hire_date).toBe('2020-03-04');
  });

  test('takes options, and lists the links that it left open', async () => {
    const rows = csv('staffNumber,manager,department', 'k1,Nobody Known,');
    await run(admin, csv('staffNumber,department', 'K1,Sales'), UPSERT);
    const options = { mode: 'upsert', unmatched: 'leave-empty', clear: ['department'], similarKeys: 'same' };
    const { code, lines } = await command(rows, { options: JSON.stringify(options) });
    expect([code, (await stored('K1')).department]).toEqual([0, null]);
    expect(lines).toContain('Row 2: manager: not linked to “Nobody Known”.');
  });

  test("has only the user's permissions", async () => {
    const { code, lines } = await command(file, { json: true, as: 'clerk' });
    expect([code, JSON.parse(lines.join()).code]).toEqual([1, 'forbidden']);
  });
});

(samples ? test : test.skip)('imports the staff workbook with no options', async () => {
  expect(await run(admin, readFileSync(join(samples!, 'real/staff.xlsx')))).toMatchObject({
    created: 107,
    errors: [],
    warnings: [{ code: 'currency_assumed' }],
  });
  expect(await stored('101')).toMatchObject({ hire_date: '2015-09-21', boss: '100' });
  const [{ sum }] = await app.sql(
    `SELECT sum((salary->>'amount')::numeric) FROM employee WHERE staff_number ~ '^[12]\\d\\d$'`,
  );
  expect(sum).toBe('691416.00');
});
