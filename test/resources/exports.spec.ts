import { execFileSync } from 'node:child_process';
import { readSheet } from 'keelson/import';
import { Exporter } from 'keelson/core';
import { useApp } from '../support/app.js';
import { pdfToText } from '../support/parts.js';

const app = useApp();
const FORMULA = '=HYPERLINK("http://example.com";"x")';

const download = async (user: string, path: string, headers = {}) => {
  const agent = await app.as(user);
  return agent.get(path).set(headers).responseType('blob').expect(200);
};
const elif = (format: string) => `/api/employees/export?format=${format}&filter[staffNumber][eq]=1001`;
const entriesOf = async (work: () => Promise<unknown>) => {
  const [{ last }] = await app.sql('SELECT max(id) AS last FROM keelson_audit_entries');
  await work();
  return app.sql(`SELECT * FROM keelson_audit_entries WHERE id > $1 AND model IN ('Employee', 'Company')`, [
    last,
  ]);
};

beforeAll(async () => {
  await app.sql(
    `UPDATE employee SET job_title = $1, department = 'Çağrı İşleri', hire_date = '2021-03-04' WHERE staff_number = '1001'`,
    [FORMULA],
  );
  await app.sql(
    `INSERT INTO company (name, postal_code, headcount, revenue) VALUES ('Export _x0041_', '06100', 1250, '{"amount": "1234.50", "currency": "TRY"}')`,
  );
});

it('writes CSV for Excel in the user’s language, with formulas defused', async () => {
  const { body, headers } = await download('hr', `${elif('csv')}&columns=name,jobTitle,manager,nationalId`, {
    'Accept-Language': 'tr',
  });
  expect(body.toString()).toBe(
    `\ufeffAd soyad;Görev;Yönetici;Kimlik numarası\r\nElif Yılmaz;"'${FORMULA.replaceAll('"', '""')}";Markus Brandt;•••• 8901\r\n`,
  );
  expect(headers['content-disposition']).toMatch(/^attachment; filename="?employees-[\d-]{10}\.csv"?$/);
  const companies = await download('admin', '/api/companies/export?q=Export&columns=revenue', {
    'Accept-Language': 'tr',
  });
  expect(companies.body.toString()).toContain('"1234,50 TRY"');
});

it('writes XLSX with typed cells, and ids and formulas as text', async () => {
  const people = await download('hr', `${elif('xlsx')}&columns=staffNumber,hireDate,jobTitle,salary`);
  expect((await readSheet(people.body)).rows[1]).toEqual([
    '1001',
    { date: '2021-03-04T00:00:00' },
    FORMULA,
    '••••',
  ]);
  const companies = await download(
    'admin',
    '/api/companies/export?format=xlsx&q=Export&columns=name,postalCode,headcount,revenue',
  );
  expect((await readSheet(companies.body)).rows[1]).toEqual(['Export _x0041_', '06100', 1250, 1234.5]);
});

(pdfToText ? it : it.skip)('writes PDF with Turkish letters and dates intact', async () => {
  const { body } = await download('hr', `${elif('pdf')}&columns=name,department,nationalId`);
  expect(execFileSync('pdftotext', ['-layout', '-', '-'], { input: body }).toString()).toMatch(
    /Elif Yılmaz\s+Çağrı İşleri\s+•••• 8901/,
  );

  const { body: crowded } = await download('hr', '/api/employees/export?format=pdf');
  expect(execFileSync('pdftotext', ['-layout', '-', '-'], { input: crowded }).toString()).toContain(
    '2021-03-04',
  );
});

it('masks a file even for a bearer client that may reveal', async () => {
  const { text } = await (await app.bearer('hr')).get(elif('csv')).expect(200);
  expect(text).toContain('•••• 8901');
  expect(text).not.toContain('12345678901');
});

it('logs one entry for a file of a sensitive model, and none for another model', async () => {
  const entries = await entriesOf(async () => {
    await download('clerk', '/api/employees/export?filter[department][eq]=People&sort=-name');
    await download('admin', '/api/companies/export');
  });
  const filters = [{ field: 'department', operator: 'eq', values: ['People'] }];
  expect(entries).toMatchObject([
    {
      kind: 'export',
      reads: null,
      export: { model: 'Employee', format: 'csv', rows: 4, sort: '-name', filters },
    },
  ]);
});

it('says which masked filter it dropped', async () => {
  const { headers, body } = await download(
    'clerk',
    '/api/employees/export?filter[nationalId][eq]=12345678901',
  );
  expect(headers['x-keelson-ignored']).toBe('nationalId');
  expect(body).toEqual((await download('clerk', '/api/employees/export')).body);
});

it('refuses a file over the row limit, and says what the limit is', async () => {
  const { rowLimits } = app.nest.get(Exporter);
  await app.sql(`INSERT INTO company (name) SELECT 'Many ' || n FROM generate_series(0, $1) AS n`, [
    rowLimits.pdf,
  ]);
  const { body } = await (await app.as('admin')).get('/api/companies/export?format=pdf').expect(422);
  expect(body.detail).toContain('at most 2000 rows');
  const { body: csv } = await download(
    'admin',
    '/api/companies/export?filter[name][contains]=Many+&columns=name&sort=-name',
  );
  const lines = csv.toString().trim().split('\r\n').slice(1);
  expect(new Set(lines).size).toBe(2001);
  expect(lines).toEqual(
    (await app.sql(`SELECT name FROM company WHERE name LIKE 'Many %' ORDER BY name DESC`)).map(
      ({ name }) => name,
    ),
  );
});

it('asks for the reason before it exports cases', async () => {
  const hr = await app.as('hr');
  for (const path of ['/api/cases', '/api/cases/export']) await hr.get(path).expect(428);
  await hr.post('/_keelson/reason').send({ screen: 'cases', reason: 'Quarterly review' }).expect(200);
  await hr.get('/api/cases/export').expect(200);
  expect(await app.sql(`SELECT reason FROM keelson_audit_entries WHERE export ->> 'model' = 'Case'`)).toEqual(
    [{ reason: 'Quarterly review' }],
  );
});
