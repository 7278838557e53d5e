import type { Agent } from 'supertest';
import { useApp } from '../support/app.js';
import { bytesOf, csv, faultsOf, type Step, upload, warningsOf } from './uploads.js';

const app = useApp();
const agents: Record<string, Agent> = {};

beforeAll(async () => {
  for (const user of ['admin', 'hr', 'sales']) agents[user] = await app.as(user);
});

const NEW = { defaults: { office: 'Berlin', hireDate: '2020-01-02' } };
const UPSERT = { mode: 'upsert' };
const into =
  (resource: string, user: string) =>
  async (file: string | Buffer, options = {}, step: Step = '') =>
    (await upload(agents[user], resource, file, options, step).set('Accept-Language', 'en-US')).body;
const [people, companies, contacts] = [
  into('employees', 'hr'),
  into('companies', 'sales'),
  into('contacts', 'sales'),
];
const person = async (staffNumber: string) =>
  (
    await app.sql(
      `SELECT person.*, boss.staff_number AS boss FROM employee person
       LEFT JOIN employee boss ON boss.id = person.manager_id WHERE person.staff_number = $1`,
      [staffNumber],
    )
  )[0];
const company = async (name: string) => (await app.sql('SELECT * FROM company WHERE name = $1', [name]))[0];

describe('an amount without a currency', () => {
  test('keeps the stored currency, and names the one assumed for a new amount', async () => {
    await people(csv('staffNumber,name,salary', 'P1,Lira,100000 TRY', 'P2,None,'), NEW);
    const result = await people(csv('staffNumber,salary', 'P1,150000', 'P2,4000'), UPSERT);
    expect((await person('P1')).salary).toEqual({ amount: '150000.00', currency: 'TRY' });
    expect((await person('P2')).salary).toEqual({ amount: '4000.00', currency: 'EUR' });
    expect(result.warnings).toMatchObject([
      { code: 'currency_assumed', message: expect.stringMatching(/read as EUR.*: 1\.$/) },
    ]);
  });

  test('takes the currency of its heading over the stored one', async () => {
    await companies(csv('name,revenue', 'Moved,5 TRY'));
    expect(await companies(csv('name,Revenue (USD)', 'Moved,7'), UPSERT)).toMatchObject({ warnings: [] });
    expect((await company('Moved')).revenue).toEqual({ amount: '7.00', currency: 'USD' });
  });
});

describe('a key that differs only by zeros or case', () => {
  beforeAll(() => people(csv('staffNumber,name', '00308,Zeros', 'ab-1,Small'), NEW));
  const file = csv('staffNumber,name,jobTitle', '308,Zeros,Welder', 'AB-1,Small,Welder');

  test.each(['create', 'upsert'])('fails its row in mode %s', async (mode) => {
    expect(faultsOf(await people(file, { ...NEW, mode }))).toEqual([
      '2 staffNumber similar_key',
      '3 staffNumber similar_key',
    ]);
  });

  test('updates the stored record, and keeps its key, once the user says that they are the same', async () => {
    expect(await people(file, { ...UPSERT, similarKeys: 'same' })).toMatchObject({ updated: 2, created: 0 });
    expect(await person('00308')).toMatchObject({ job_title: 'Welder' });
    const twice = csv('staffNumber,jobTitle', '308,Cook', '00308,Baker');
    expect(faultsOf(await people(twice, { ...UPSERT, similarKeys: 'same' }))).toEqual([
      '2 staffNumber repeated_in_file',
    ]);
  });

  test('makes a new record once the user says that they differ, and then matches each exactly', async () => {
    await people(csv('staffNumber,name', '0308,Another'), { ...NEW, similarKeys: 'different' });
    const both = csv('staffNumber,name', '00308,Zeros', '0308,Another');
    expect(await people(both, UPSERT)).toMatchObject({ unchanged: 2, failed: 0 });
  });

  test('knows the case of Turkish letters, and takes an accent for a difference', async () => {
    await companies(csv('name', 'Işık Gül'));
    const result = await companies(csv('name', 'IŞIK GÜL', 'Işık Gul'));
    expect([faultsOf(result), result.created]).toEqual([['2 name similar_key'], 1]);
  });

  test('names the row that it repeats, as does a repeated e-mail address', async () => {
    const rows = ['E100,Nora,nora@example.com', 'e100,Nora,Nora@example.com', 'E101,Tobin,nora@example.com'];
    const { created, errors } = await people(csv('staffNumber,name,email', ...rows), NEW);
    expect([created, errors]).toMatchObject([
      1,
      [
        { row: 3, column: 'staffNumber', message: expect.stringContaining('Row 2') },
        { row: 4, column: 'email', message: expect.stringContaining('Row 2') },
      ],
    ]);
  });
});

test('leaves out a totals row, and keeps a company whose name begins with Total', async () => {
  const rows = ['Total Care,12,100.50', 'Oak Street,35,20.25', 'Total,47,120.75'];
  const result = await companies(csv('name,headcount,Revenue (EUR)', ...rows));
  expect([result.created, warningsOf(result), await company('Total')]).toEqual([
    2,
    ['totals_row'],
    undefined,
  ]);
});

describe('NULL', () => {
  test('is an empty cell in a column of any kind, with a note', async () => {
    const file = csv(
      'staffNumber,name,manager,endDate,department',
      'N1,Null,NULL,null,\\N',
      'N2,Oren Null,N1,,',
    );
    const result = await people(file, NEW);
    expect([result.created, ...warningsOf(result)]).toEqual([2, 'null_words', 'null_words', 'null_words']);
    expect(await person('N1')).toMatchObject({ name: 'Null', boss: null, end_date: null, department: null });
  });

  test('is dropped from a joined name, unless it is the surname', async () => {
    const file = csv('staffNumber,A,B,C', 'N3,Ada,NULL,Null', 'N4,ADA,,NULL', 'N5,ADA,NULL,KAYA');
    await people(file, { ...NEW, join: { name: ['A', 'B', 'C'] } });
    const names = await Promise.all(['N3', 'N4', 'N5'].map(async (number) => (await person(number)).name));
    expect(names).toEqual(['Ada Null', 'ADA NULL', 'ADA KAYA']);
  });
});

describe('a link that names no record', () => {
  const LEAVE_EMPTY = { unmatched: 'leave-empty' };
  const file = csv('staffNumber,name,manager', 'M1,Top,Nobody Known', 'M2,Middle,M1', 'M3,Bottom,M2');

  test('fails the rows beneath it, and one note names it and counts them', async () => {
    expect(await people(file, NEW)).toMatchObject({
      failed: 3,
      warnings: [{ message: expect.stringMatching(/“Nobody Known”.*: 1, and 2 more/) }],
    });
  });

  test('can be left open, and is then listed', async () => {
    expect(await people(file, { ...NEW, ...LEAVE_EMPTY })).toMatchObject({
      created: 3,
      openLinks: [{ row: 2, column: 'manager', value: 'Nobody Known' }],
    });
    const bosses = await Promise.all(['M1', 'M2', 'M3'].map(async (number) => (await person(number)).boss));
    expect(bosses).toEqual([null, 'M1', 'M2']);
  });

  test('never removes a stored link, and still fails where one is required', async () => {
    const changes = csv('staffNumber,manager,office', 'M2,Typo,', 'M3,,Atlantis');
    const result = await people(changes, { ...UPSERT, ...LEAVE_EMPTY, clear: ['manager'] });
    expect([faultsOf(result), (await person('M2')).boss]).toEqual([['3 office missing_record'], 'M1']);
  });

  test('does not let a key that has lost a part update another record', async () => {
    await contacts(csv('name', 'Sam Lone'));
    const rows = csv('name,company', 'Sam Lone,Unheard Of', 'Kim New,Unheard Of');
    const result = await contacts(rows, { ...UPSERT, ...LEAVE_EMPTY });
    expect([faultsOf(result), result.created]).toEqual([['2 company missing_record'], 1]);
  });

  test('is not quoted from a row that a separator has shifted', async () => {
    const shifted = csv('staffNumber,name,nationalId,manager', 'M4,Kaya,Elif,12345678901,M1');
    expect(JSON.stringify(await people(shifted, { ...NEW, ...LEAVE_EMPTY }))).not.toContain('12345678901');
  });
});

describe('clear', () => {
  beforeAll(() =>
    people(csv('staffNumber,name,department,jobTitle,manager,salary', 'C1,Full,Sales,Lead,1001,5 EUR'), NEW),
  );
  const empty = csv('staffNumber,name,department,jobTitle,manager,salary', 'C1,,NULL,,,');

  test('keeps a value that the user cannot reveal', async () => {
    const { body } = await upload(agents.admin, 'employees', empty, { ...UPSERT, clear: ['salary'] });
    expect([body.unchanged, warningsOf(body)]).toEqual([1, ['null_words', 'masked_value_kept']]);
  });

  test('empties the named fields, and no others', async () => {
    const clear = ['department', 'manager', 'salary'];
    expect(await people(empty, { ...UPSERT, clear })).toMatchObject({ updated: 1 });
    expect(await person('C1')).toMatchObject({
      department: null,
      boss: null,
      salary: null,
      job_title: 'Lead',
    });
  });

  test('refuses a required field, an unknown one, and one that has no column', async () => {
    expect(faultsOf(await people(empty, { ...UPSERT, clear: ['name'] }))).toEqual(['2 name required']);
    for (const [name, code] of Object.entries({ fax: 'not_importable', iban: 'no_such_column' }))
      expect((await people(empty, { ...UPSERT, clear: [name] })).errors).toMatchObject([
        { field: 'clear', code },
      ]);
  });
});

test('gives the errors of cells and of rules in one round, and a failed row takes no value from a valid one', async () => {
  await people(csv('staffNumber,name,email', 'A0,First,first@example.com'), NEW);
  const file = csv(
    'staffNumber,name,email,endDate,birthDate,iban,manager',
    'A1,Wrong,first@example.com,2019-01-01,2999-01-01,DE00,Nobody',
    'A2,Half,shared@example.com,,,DE00,',
    'A3,Right,shared@example.com,,,,',
  );
  const [preview, result] = [await people(file, NEW, '/preview'), await people(file, NEW)];
  const columns = (row: number) =>
    result.errors.filter((error) => error.row === row).map(({ column }) => column);
  expect(columns(2).sort()).toEqual(['birthDate', 'email', 'endDate', 'iban', 'manager']);
  expect([columns(4), result.created, preview.errors]).toEqual([[], 1, result.errors]);
});

describe('a corrected error report', () => {
  const reportOf = async (file: string, options = {}) =>
    String(await bytesOf(upload(agents.sales, 'companies', file, options, '/report')));

  test('is read in the date order and with the decimal mark of its file', async () => {
    const options = { columns: { Since: 'customerSince' } };
    const file = csv('name;Since;Revenue (TRY)', 'Alder;25/03/2020;12,75', 'Birch;31/02/2020;much');
    const report = await reportOf(file, options);
    expect(report).toContain('name;Since (DD/MM/YYYY);"Revenue (TRY) (0,00)";Import errors');
    await companies(report.replace('31/02/2020', '02/03/2020').replace('much', '1.500'), options);
    expect(await company('Birch')).toMatchObject({
      customer_since: '2020-03-02',
      revenue: { amount: '1500.00', currency: 'TRY' },
    });
  });

  test('keeps an order that was chosen, through a second report too', async () => {
    const first = await reportOf(csv('name,customerSince,headcount', 'Cedar,20/03/04,x'), {
      dateOrder: 'ymd',
    });
    await companies((await reportOf(first)).replace(',x,', ',1,'));
    expect(await company('Cedar')).toMatchObject({ customer_since: '2020-03-04' });
  });
});
