import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Records, Resources, serviceActor, UnitOfWork } from 'keelson/core';
import { readSheet } from 'keelson/import';
import type { Agent } from 'supertest';
import { useApp } from '../support/app.js';
import { samples } from '../support/parts.js';
import { bytesOf, csv, faultsOf, type Step, upload, warningsOf } from './uploads.js';
import { date, xlsx, xlsxParts, zip } from './workbooks.js';

const app = useApp();
let admin: Agent;
let demoIds: string[];

beforeAll(async () => {
  admin = await app.as('admin');
  demoIds = (await app.sql('SELECT id FROM company')).map(({ id }) => id);
});
const reset = () => app.sql('DELETE FROM company WHERE id <> ALL($1)', [demoIds]);
afterEach(reset);

const send = (file: string | Buffer, options = {}, step: Step = '') =>
  upload(admin, 'companies', file, options, step);
const run = async (file: string | Buffer, options = {}, locale = 'en-US') =>
  (await send(file, options).set('Accept-Language', locale)).body;
const saved = () =>
  app.sql(
    `SELECT name, industry, city, postal_code AS "postalCode", customer_since AS "customerSince", headcount, revenue, notes
     FROM company WHERE id <> ALL($1) ORDER BY name COLLATE "C"`,
    [demoIds],
  );
const eur = (amount: string) => ({ amount, currency: 'EUR' });

describe('understanding a file', () => {
  test('reads what a Turkish Excel saves, and names the encoding', async () => {
    const text =
      'UNVAN;\xddL;M\xdc\xdeTER\xdd OLMA TAR\xddH\xdd;C\xddRO;\xc7ALI\xdeAN SAYISI\r\nI\xfe\xfdk;\xddzmir;05.12.2026;1.234,56 TL;1.250\r\n';
    const result = await run(Buffer.from(text, 'latin1'), {}, 'tr');
    expect(result.warnings[0].message).toContain('Windows-1254');
    expect(await saved()).toMatchObject([
      {
        name: 'Işık',
        city: 'İzmir',
        customerSince: '2026-12-05',
        headcount: 1250,
        revenue: { amount: '1234.56', currency: 'TRY' },
      },
    ]);
  });

  test("finds the header under titles and beside empty columns, and keeps the sheet's row numbers", async () => {
    const result = await run(
      csv(
        'Customers 2026',
        'Country:,Ireland',
        '',
        ',Name,postal_code\u00a0,Headcount,,',
        ',Cedar , 06100,12,,',
        ',,,',
        ',Name,postal_code,Headcount',
        ',Paper,,many',
      ),
    );
    expect(faultsOf(result)).toEqual(['8 Headcount not_a_number']);
    expect(warningsOf(result)).toEqual(['title_rows', 'repeated_headers']);
    expect(await saved()).toMatchObject([{ name: 'Cedar', postalCode: '06100', headcount: 12 }]);
  });

  test.each([
    ['CSV', csv('name,headcount,revenue', 'Ash,12,0.10', 'Elm,30,0.20', 'Total,42,0.30')],
    ['Turkish CSV', csv('name;revenue', 'Ash;1.000,50 TL', 'Elm;20,25 TL', 'GENEL TOPLAM:;1.020,75 TL')],
    [
      'XLSX',
      xlsx([
        ['name', 'headcount'],
        ['Ash', 12],
        ['Elm', 30],
        ['Total', 42],
      ]),
    ],
  ])('skips the totals row of a %s file, and says so', async (_, file) => {
    expect(warningsOf(await run(file))).toContain('totals_row');
    expect((await saved()).map(({ name }) => name)).toEqual(['Ash', 'Elm']);
  });

  test.each(['Total,7', 'Total Care,42'])('keeps a last row such as %s, which is a company', async (last) => {
    expect(await run(csv('name,headcount', 'Ash,12', 'Elm,30', last))).toMatchObject({
      created: 3,
      warnings: [],
    });
  });

  test('takes the separator that makes the header match, however many commas there are', async () => {
    await run(csv('name;notes', 'Birch, Sons, Co;one, two', 'Elm, Ltd, Co;three, four'));
    expect((await saved()).map(({ notes }) => notes)).toEqual(['one, two', 'three, four']);
  });

  test.each([
    ['the file', ['04/03/2020', '25/03/2020'], {}, 'en-US', '2020-03-04', 'dmy'],
    ['the locale', ['04/03/2020'], {}, 'en-US', '2020-04-03', 'mdy'],
    ["the locale's region", ['04/03/2020'], {}, 'en-GB', '2020-03-04', 'dmy'],
    ['a language that the app lacks', ['04/03/2020'], {}, 'de-DE,en-US;q=0.9', '2020-03-04', 'dmy'],
    ['the dots', ['04.03.2020'], {}, 'en-US', '2020-03-04', 'dmy'],
    ['the file, despite the dots', ['04.03.2020', '04.30.2020'], {}, 'en-US', '2020-04-03', 'mdy'],
    ['the option', ['04/03/2020'], { dateOrder: 'dmy' }, 'en-US', '2020-03-04', 'dmy'],
  ])('takes the date order from %s, and says so', async (_, dates, options, locale, first, dateOrder) => {
    const result = await run(
      csv('name,customer since', ...dates.map((day, at) => `Gum ${at},${day}`)),
      options,
      locale,
    );
    expect([result.dateOrder, warningsOf(result)]).toEqual([dateOrder, ['date_order']]);
    expect((await saved())[0].customerSince).toBe(first);
  });

  test('holds one decimal mark across columns, and says nothing when it did not matter', async () => {
    expect(warningsOf(await run(csv('name;revenue;headcount', 'Fir;12,75 €;1.500')))).toEqual([
      'decimal_mark',
    ]);
    expect(warningsOf(await run(csv('name;revenue', 'Gum;12,75 €')))).toEqual([]);
    expect(await saved()).toMatchObject([
      { revenue: eur('12.75'), headcount: 1500 },
      { revenue: eur('12.75') },
    ]);
  });

  test('asks for the decimal mark rather than read a column of thousands as small change', async () => {
    const file = csv('name,revenue', 'Elm,11.000', 'Fir,6.400', 'Gum,2.800', 'Ivy,900');
    const doubted = (await send(file, {}, '/preview')).body;
    expect([doubted.created, doubted.errors[0].code, warningsOf(doubted)]).toEqual([
      1,
      'ambiguous_number',
      ['decimal_mark', 'currency_assumed'],
    ]);
    await run(file, { decimalMark: ',' });
    expect((await saved())[0].revenue).toEqual(eur('11000.00'));
  });

  test('warns when a spreadsheet seems to have swapped day and month in the dates that it could', async () => {
    const warnings = async (typed: string) =>
      warningsOf(
        (
          await send(
            xlsx([
              ['name', 'customerSince'],
              ['Elm', date(typed)],
              ['Fir', '25/03/2020'],
            ]),
            {},
            '/preview',
          )
        ).body,
      );
    expect(await warnings('2020-04-03T00:00')).toEqual(['half_converted_dates']);
    expect(await warnings('2020-04-23T00:00')).toEqual([]);
  });

  test('warns of a row that an unquoted comma may have shifted into an empty last column', async () => {
    const { warnings } = await run(csv('name,city,notes', 'Elm,Bath,', 'Fir, Sons,York,'));
    expect(warnings).toEqual([{ code: 'long_rows', message: expect.stringContaining('rows 3 ') }]);
    expect(warningsOf(await run(csv('name,city', 'Gum,Bath,', 'Ivy,York,')))).toEqual([]);
  });

  test("makes no record of a code fence or of DOS's end-of-file mark", async () => {
    await run(csv('```csv', 'name', 'Elm', '```'));
    await run('name\r\nFir\r\n\x1a');
    expect((await saved()).map(({ name }) => name)).toEqual(['Elm', 'Fir']);
  });

  test('never reads a headcount of 1.000 as one person', async () => {
    expect(faultsOf(await run(csv('name,headcount', 'Fir,1.000')))).toEqual(['2 headcount ambiguous_number']);
  });

  test('keeps the types of workbook cells in any language, with their zeros and currency', async () => {
    const file = xlsx([
      ['name', 'postalCode', 'customerSince', 'revenue'],
      [1923, 123_456_789_012, date('1960-01-01T23:30'), 1.5],
      ['Pine', { value: 6100, format: '00000' }, null, { value: 0.1 + 0.2, format: '[$$-409]#,##0.00' }],
    ]);
    await run(file, {}, 'tr');
    expect(await saved()).toMatchObject([
      { name: '1923', postalCode: '123456789012', customerSince: '1960-01-01', revenue: eur('1.50') },
      { postalCode: '06100', revenue: { amount: '0.30', currency: 'USD' } },
    ]);
  });

  test('takes the currency of bare amounts from a heading that names one', async () => {
    await run(csv('name,Revenue (TL)', 'Fir,12', 'Gum,12 €'));
    expect((await saved()).map(({ revenue }) => revenue.currency)).toEqual(['TRY', 'EUR']);
  });

  test('drops the .0 that a program added to a whole column of ids, with a warning', async () => {
    const result = await run(csv('name,postalCode,notes', 'Fir,34000.0,2.0', 'Gum,10115.0,100.0'));
    expect(warningsOf(result)).toEqual(['points_dropped']);
    expect(await saved()).toMatchObject([
      { postalCode: '34000', notes: '2.0' },
      { postalCode: '10115', notes: '100.0' },
    ]);
  });

  test('fails each bad row with its cause, and imports the rest', async () => {
    const file = xlsx([
      ['name', 'postalCode', null, 'customerSince', 'headcount', 'revenue'],
      ['Good'],
      ['Good'],
      ['Lookup', { xml: '<c t="e"><v>#N/A</v></c>' }],
      ['Saved as text', '#REF!'],
      ['Long id', 1_234_567_890_123_450],
      ['Long id as text', '1,23457E+15'],
      ['No heading', null, 'x'],
      ['Beyond', null, null, null, null, null, null, 'x', 'y'],
      ['February', null, null, '31.02.2026'],
      ['Too many', null, null, null, 3e9],
      ['Too exact', null, null, null, null, 1.005],
      ['A\u0000NUL'.replace('\u0000', '_x0000_')],
      ['x'.repeat(3000)],
      [null, '06100'],
    ]);
    const result = await run(file);
    expect(faultsOf(result)).toEqual([
      '3 name repeated_in_file',
      '4 postalCode error_cell',
      '5 postalCode error_cell',
      '6 postalCode digits_lost',
      '7 postalCode digits_lost',
      '8 (C) extra_value',
      '9 (H) extra_value',
      '10 customerSince no_such_date',
      '11 headcount out_of_range',
      '12 revenue too_precise',
      '13 name bad_characters',
      '14 name too_long',
      '15 name required',
    ]);
    expect([result.created, result.failed, (await saved()).length]).toEqual([1, 13, 1]);
  });
});

describe('columns', () => {
  test('refuses unknown, internal and doubled columns by name', async () => {
    const { body } = await send(csv('id,name,Unvan,Fax number,version', '1,A,B,2,3')).expect(422);
    expect(body.detail).toContain('id, name, Unvan, Fax number, version');
    expect(body.errors.map(({ code }) => code)).toEqual([
      'read_only_column',
      'duplicate_column',
      'unknown_column',
      'read_only_column',
    ]);
  });

  test('maps, joins, skips and fills in columns as the options say', async () => {
    await run(csv(',Brand,Form,Town,Town,Fax', '0,Ivy,GmbH,Graz,Linz,1'), {
      columns: { '(A)': null, town: null, 'Town (2)': 'city', Fax: null },
      join: { name: ['Brand', 'Form'] },
      defaults: { industry: 'Toys', revenue: '5 TL' },
    });
    expect(await saved()).toMatchObject([
      { name: 'Ivy GmbH', city: 'Linz', industry: 'Toys', revenue: { amount: '5.00', currency: 'TRY' } },
    ]);
  });

  const notesFirst = zip(
    xlsxParts([
      { name: 'Notes', rows: [['Read me']] },
      { name: 'Data', rows: [['name'], ['Jam']] },
    ]),
  );

  test.each([
    ['a file without a required column', csv('city', 'Graz'), {}, 'missing_columns'],
    ['a file without a header, and does not quote its data', csv('Ivy,10000000146'), {}, 'no_header'],
    ['a sheet of notes', notesFirst, {}, 'wrong_sheet'],
    ['an empty header row', csv('name', '', 'Ivy'), { headerRow: 2 }, 'empty_header_row'],
    ['an unknown option', csv('name'), { dryRun: true }, 'invalid'],
    ['a column mapped to no field', csv('name'), { columns: { name: 'id' } }, 'invalid'],
    ['a default that is no value', csv('name'), { defaults: { headcount: 'many' } }, 'invalid'],
  ])('refuses %s', async (_, file, options, code) => {
    const { body, text } = await send(file, options).expect(422);
    expect(body.code).toBe(code);
    expect(text).not.toContain('10000000146');
  });

  test('outlines the sheet that has the table', async () => {
    expect((await send(notesFirst, {}, '/outline')).body).toMatchObject({
      sheet: 'Data',
      sheets: ['Notes', 'Data'],
      headerRow: 1,
      columns: [{ heading: 'name', field: 'name', samples: ['Jam'] }],
    });
  });

  test.each(['xlsx', 'csv'])('takes its own %s template back', async (format) => {
    const template = await bytesOf(
      admin.get('/api/companies/import/template').query({ format }).set('Accept-Language', 'tr'),
    );
    expect((await readSheet(template)).rows[0].slice(0, 3)).toEqual(['Unvan *', 'Sektör', 'İl']);
    expect(warningsOf(await run(template))).toEqual(['no_rows']);
  });
});

describe('importing', () => {
  const mixed = csv('name,headcount', 'Alder,1', 'Birch,many');

  test('previews exactly what the import then does, and saves nothing', async () => {
    const preview = (await send(mixed, {}, '/preview').expect(200)).body;
    expect(await saved()).toEqual([]);
    expect(preview.preview).toEqual([
      { _row: 2, _outcome: 'created', name: 'Alder', headcount: 1 },
      { _row: 3, _outcome: 'failed', name: 'Birch' },
    ]);
    expect(await run(mixed)).toEqual({ ...preview, importId: expect.any(String) });
  });

  test('with allOrNothing, saves none unless all are valid', async () => {
    expect(await run(mixed, { allOrNothing: true })).toMatchObject({ created: 0, failed: 1, withheld: 1 });
    expect(await saved()).toEqual([]);
  });

  test('fails a taken key, or with upsert updates it and keeps what empty cells leave out', async () => {
    await run(csv('name,city,headcount', 'Alder,Leeds,1', 'Birch,York,2'));
    const second = csv('name,city,headcount', 'Alder,,5', 'Birch,York,', 'Cedar,Cork,');
    expect(faultsOf((await send(second, {}, '/preview')).body)).toEqual(['2 name taken', '3 name taken']);
    expect(await run(second, { mode: 'upsert' })).toMatchObject({
      created: 1,
      updated: 1,
      unchanged: 1,
      failed: 0,
    });
    expect(await saved()).toMatchObject([
      { city: 'Leeds', headcount: 5 },
      { headcount: 2 },
      { name: 'Cedar' },
    ]);
    expect(
      await app.sql(`SELECT version FROM company WHERE name IN ('Alder', 'Birch') ORDER BY name`),
    ).toEqual([{ version: 2 }, { version: 1 }]);
  });

  test('imports once on a double click, and answers both alike', async () => {
    const click = (file = mixed) => send(file).set('Idempotency-Key', 'double-click');
    const [first, second] = await Promise.all([click(), click()]);
    expect([first.body.created, second.body]).toEqual([1, first.body]);
    expect((await click(csv('name', 'Other')).expect(422)).body.code).toBe('idempotency_key_reused');
    const receipts = await app.sql('SELECT response AS answer FROM keelson_idempotency_keys');
    expect(receipts.map(({ answer }) => answer.includes('Alder'))).toEqual([false]);
  });

  test('takes a file as JSON, far beyond the size of other bodies', async () => {
    const text = csv(
      'name,notes',
      ...Array.from({ length: 1500 }, (_, at) => `Çağ ${at},${'x'.repeat(1000)}`),
    );
    const preview = (body: object) => admin.post('/api/companies/import/preview').send(body).expect(200);
    expect((await preview({ csv: text })).body.created).toBe(1500);
    expect((await preview({ xlsx: xlsx([['name'], ['Jam']]).toString('base64') })).body.created).toBe(1);
  });

  test('streams progress before the result', async () => {
    const lines = String(await bytesOf(send(mixed).accept('application/x-ndjson')))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect([...new Set(lines.slice(0, -1).map(({ phase }) => phase))]).toEqual([
      'reading',
      'checking',
      'saving',
    ]);
    expect(lines.at(-1)).toMatchObject({ created: 1, failed: 1 });
  });

  test('ends a stream with the problem when the file turns out too long', async () => {
    const text = String(
      await bytesOf(send(`name\n${'Company\n'.repeat(50_001)}`).accept('application/x-ndjson')),
    );
    expect(JSON.parse(text.trim().split('\n').at(-1)!)).toMatchObject({ status: 413, code: 'too_many_rows' });
  });

  test('refuses a file over 8 MB, however it is sent', async () => {
    const file = 'a'.repeat(8 * 1024 * 1024 + 1);
    expect((await send(file).expect(413)).body.code).toBe('file_too_large');
    expect((await admin.post('/api/companies/import').send({ csv: file }).expect(413)).body.code).toBe(
      'file_too_large',
    );
  });

  test.each<Step>(['', '/preview', '/report', '/outline'])(
    'needs the import permission at import%s',
    async (step) => {
      await upload(await app.as('employee'), 'companies', mixed, {}, step).expect(403);
    },
  );
});

describe('the error report', () => {
  test('holds the failed rows, defused, and can be corrected and imported as it is', async () => {
    const report = String(
      await bytesOf(send(csv('name;headcount;notes', 'Alder;1;', 'Birch;many;=1+1'), {}, '/report')),
    );
    expect(report).toMatch(
      /^\ufeffname;headcount;notes;Import errors\r\nBirch;many;'=1\+1;"Row 3: headcount: .+"\r\n$/,
    );
    expect(await run(report.replace('many', '7'))).toMatchObject({ created: 1, failed: 0 });
    expect(await saved()).toMatchObject([{ name: 'Birch', headcount: 7, notes: '=1+1' }]);
  });

  test('keeps the meaning of a date or number that only a valid row had settled', async () => {
    const file = csv(
      'name;customerSince;revenue;headcount',
      'Alder;25/03/2020;12,75;1',
      'Birch;04/03/2020;1.500 TL;many',
    );
    const report = String(await bytesOf(send(file, {}, '/report')));
    await run(report.replace('many', '7'));
    expect(await saved()).toMatchObject([
      { customerSince: '2020-03-04', revenue: { amount: '1500.00', currency: 'TRY' } },
    ]);
  });

  test('holds only the rows that are asked for, once the others have been imported', async () => {
    const file = csv('name,headcount', 'Alder,1', 'Birch,many');
    const reportRows = (await run(file)).errors.map(({ row }) => row);
    const { rows } = await readSheet(await bytesOf(send(file, { reportRows }, '/report')));
    expect(rows.map(([name]) => name)).toEqual(['name', 'Birch']);
  });

  test('can be imported with the options of the original', async () => {
    const rows = [['Customers'], [], ['Firm', 'headcount', 'revenue'], ['Alder', '1.000', '2.5']];
    const options = { sheet: 'Second', headerRow: 3, columns: { Firm: 'name' } };
    const report = await bytesOf(
      send(zip(xlsxParts([{ rows: [] }, { name: 'Second', rows }])), options, '/report'),
    );
    expect(faultsOf(await run(report, options))).toEqual(['4 headcount ambiguous_number']);
  });

  test('is a workbook with typed cells when the upload was one', async () => {
    const row = ['=A1', { value: 6100, format: '00000' }, date('2020-03-04T00:00'), 'many'];
    const report = await bytesOf(
      send(xlsx([['name', 'postalCode', 'customerSince', 'headcount'], row]), {}, '/report'),
    );
    expect((await readSheet(report)).rows[1].slice(0, 4)).toEqual([
      '=A1',
      '06100',
      { date: '2020-03-04T00:00:00' },
      'many',
    ]);
    expect(faultsOf(await run(report))).toEqual(['2 headcount not_a_number']);
  });
});

test('an export, imported back, changes nothing', async () => {
  const awkward = [
    '=',
    '+',
    '-',
    '@',
    "'",
    '"',
    ',',
    ';',
    '\n',
    '\r\n',
    '\t',
    ' ',
    '\u00a0',
    'e\u0301',
    'İ',
    '0',
    '1.0',
    '#N/A',
    '1.2E+15',
    '_x000D_',
    '😀',
  ];
  const text = fc
    .string({ unit: fc.constantFrom(...awkward), minLength: 1, maxLength: 3 })
    .filter((value) => value.trim() !== '');
  const company = fc.record(
    {
      name: text,
      city: text,
      postalCode: fc.stringMatching(/^\d{1,18}$/),
      customerSince: fc
        .date({ min: new Date('1850-01-01'), max: new Date('2100-01-01'), noInvalidDate: true })
        .map((day) => day.toISOString().slice(0, 10)),
      headcount: fc.nat(5_000_000),
      revenue: fc.record({
        amount: fc.bigInt(0n, 10n ** 17n).map((cents) => `${cents / 100n}.${cents % 10n}0`),
        currency: fc.constantFrom('EUR', 'TRY', 'USD', 'KWD'),
      }),
      notes: text,
    },
    { requiredKeys: ['name'] },
  );
  const resource = app.nest.get(Resources).named('companies');
  await app.nest.get(UnitOfWork).run({ actor: serviceActor('test') }, async () => {
    for (const [at, record] of fc.sample(company, { seed: 6, numRuns: 60 }).entries()) {
      await app.nest.get(Records).create(resource, { ...record, name: `${record.name}${at}x` });
    }
  });
  for (const format of ['csv', 'xlsx']) {
    for (const locale of ['en-US', 'tr']) {
      const file = await bytesOf(
        admin.get('/api/companies/export').query({ format }).set('Accept-Language', locale),
      );
      expect({ format, locale, ...(await run(file, { mode: 'upsert' }, locale)) }).toMatchObject({
        format,
        locale,
        errors: [],
        created: 0,
        updated: 0,
        unchanged: demoIds.length + 60,
      });
    }
  }
});

(samples ? describe : describe.skip)('spreadsheets with known answers', () => {
  const read = (path: string) => readFileSync(join(samples!, path));

  test('each reported case gives its stated answer', async () => {
    const cases = JSON.parse(String(read('cases/cases.json')));
    expect(cases).not.toEqual([]);
    for (const { file, locale, refuse, saved: records = [], errorRows } of cases) {
      const result = await run(read(`cases/${file}`), {}, locale);
      const answer = refuse
        ? { detail: expect.stringContaining(refuse) }
        : { errors: errorRows.map((row: number) => ({ row })) };
      const byName = records.toSorted((a, b) => (a.name < b.name ? -1 : 1));
      expect({ file, ...result, records: await saved() }).toMatchObject({ file, ...answer, records: byName });
      await reset();
    }
  });

  test('the S&P 500 list imports once its columns are mapped', async () => {
    const file = read('real/sp500-constituents.csv');
    expect((await run(file)).detail).toContain('Symbol, Security, GICS Sector');
    const skipped = { Symbol: null, 'GICS Sub-Industry': null, CIK: null, Founded: null };
    const columns = {
      ...skipped,
      Security: 'name',
      'GICS Sector': 'industry',
      'Headquarters Location': 'city',
      'Date added': 'customerSince',
    };
    expect(await run(file, { columns })).toMatchObject({ created: 503, failed: 0 });
    expect((await saved())[0]).toMatchObject({
      name: '3M',
      city: 'Saint Paul, Minnesota',
      customerSince: '1957-03-04',
    });
  });
});
