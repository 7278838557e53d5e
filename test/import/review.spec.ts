import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import type { Agent } from 'supertest';
import { useApp } from '../support/app.js';
import { libreOffice } from '../support/parts.js';
import { bytesOf, csv, faultsOf, type Step, upload, warningsOf } from './uploads.js';

const app = useApp();
let admin: Agent;
let hr: Agent;

beforeAll(async () => {
  [admin, hr] = [await app.as('admin'), await app.as('hr')];
});

const STATE = 'Export state (keep this column)';
const UTF8_CSV = 'Text - txt - csv (StarCalc):44,34,76';
const run = async (agent: Agent, file: string | Buffer, options = {}, step: Step = '') =>
  (await upload(agent, 'employees', file, { mode: 'upsert', ...options }, step).expect(200)).body;
const preview = (agent: Agent, file: string | Buffer, options = {}) => run(agent, file, options, '/preview');
const stored = async (number: string) =>
  (await app.sql('SELECT * FROM employee WHERE staff_number = $1', [number]))[0];

/** Hires `<team>1` to `<team>3`, who report to the first. */
async function hire(team: string) {
  const rows = [1, 2, 3].map(
    (at) =>
      `${team}${at},${team} Person ${at},Clerk,${team},${at > 1 ? `${team}1` : ''},5000${at},ID-0000-${at}111`,
  );
  const file = csv('staffNumber,name,jobTitle,department,manager,salary,nationalId', ...rows);
  const result = await run(hr, file, { defaults: { office: 'Berlin', hireDate: '2020-01-02' } });
  expect(result).toMatchObject({ created: 3, errors: [] });
}

async function change(number: string, values: object) {
  const { id, version } = await stored(number);
  await hr
    .patch(`/api/employees/${id}`)
    .send({ version, ...values })
    .expect(200);
}

const exportOf = (agent: Agent, team: string, query = {}) =>
  bytesOf(
    agent
      .get('/api/employees/export')
      .query({ 'filter[staffNumber][contains]': team, sort: 'staffNumber', ...query }),
  );
const rowsOf = (file: Buffer) => parse<Record<string, string>>(file, { bom: true, columns: true });
const fileOf = (rows: object[]) => stringify(rows, { header: true });

describe('changes', () => {
  beforeAll(() => hire('Ch'));
  const file = csv(
    'staffNumber,name,jobTitle,manager,salary,nationalId,Fax',
    'Ch1,Ch Person 1,Clerk,,,,1',
    'Ch2,Ch Person 2,Lead,Ch3,61234,ID-0000-9999,2',
    'Ch4,Newcomer,,,,,3',
    'Ch5,,,,,,4',
  );
  const options = { columns: { Fax: null }, defaults: { office: 'Berlin', hireDate: '2021-03-04' } };

  test('gives old and new values, masked even for someone who may reveal them', async () => {
    const result = await preview(hr, file, options);
    expect(result).toMatchObject({ changesTotal: 2, skippedColumns: ['Fax'] });
    expect(result.changes[0]).toEqual({
      row: 3,
      outcome: 'updated',
      record: { id: (await stored('Ch2')).id, label: 'Ch Person 2' },
      fields: [
        { field: 'jobTitle', old: 'Clerk', new: 'Lead' },
        {
          field: 'manager',
          old: { id: (await stored('Ch1')).id, label: 'Ch Person 1' },
          new: { id: (await stored('Ch3')).id, label: 'Ch Person 3' },
        },
        { field: 'nationalId', old: '•••• 2111', new: '•••• 9999' },
        { field: 'salary', old: '••••', new: '••••' },
      ],
    });
    expect(result.changes[1].fields).toContainEqual({ field: 'hireDate', old: null, new: '2021-03-04' });
    expect(JSON.stringify(result)).not.toMatch(/"(50002|61234)|ID-0000/);
  });

  test('pages and filters by outcome', async () => {
    const rows = async (changes: object) =>
      (await preview(hr, file, { ...options, changes })).changes.map(({ row }: any) => row);
    expect(await rows({ offset: 1, limit: 1 })).toEqual([4]);
    for (const [at, outcome] of ['unchanged', 'updated', 'created', 'failed'].entries())
      expect(await rows({ outcome })).toEqual([at + 2]);
    await upload(hr, 'employees', file, { changes: { limit: 1001 } }).expect(422);
  });

  test('responds alike to a right and a wrong guess at a masked value', async () => {
    const guess = (salary: number) =>
      preview(admin, csv('staffNumber,jobTitle,salary', `Ch2,Lead,${salary}`));
    expect(await guess(50002)).toEqual(await guess(1));
  });

  test('logs the records whose old values it shows as read', async () => {
    const { id } = await stored('Ch2');
    const reads = async () =>
      (
        await app.sql(`SELECT FROM keelson_audit_entries WHERE kind = 'read' AND reads::text LIKE $1`, [
          `%${id}%`,
        ])
      ).length;
    const before = await reads();
    await preview(admin, csv('staffNumber,jobTitle', 'Ch2,Lead'));
    expect(await reads()).toBe(before + 1);
  });
});

describe('unknown values', () => {
  const file = csv(
    'staffNumber,name,office,workWeek,manager',
    'Uv1,One,Berlyn,"Mo, Tuesday",n/a',
    'Uv2,Two,BERLYN,,',
    'Uv3,Shifted,12345678901,,,stray',
  );
  const defaults = { hireDate: '2020-01-02' };

  test('are listed, apart from those of a shifted row, and can be mapped', async () => {
    expect((await preview(hr, file, { defaults })).unknownValues).toEqual([
      { field: 'office', value: 'Berlyn', rows: 2 },
      { field: 'workWeek', value: 'Mo', rows: 1 },
      { field: 'manager', value: 'n/a', rows: 1 },
    ]);
    const [berlin] = await app.sql(`SELECT id FROM office WHERE name = 'Berlin'`);
    const values = { office: { Berlyn: berlin }, workWeek: { Mo: 'Monday' }, manager: { 'n/a': null } };
    expect(await run(hr, file, { defaults, values })).toMatchObject({ created: 2, unknownValues: [] });
    expect(await stored('Uv1')).toMatchObject({
      office_id: berlin.id,
      work_week: ['mon', 'tue'],
      manager_id: null,
    });
  });

  test.each([
    [{ office: { Berlyn: 'Atlantis' } }, 'values.office.Berlyn', 'missing_record'],
    [{ salary: { 1: 2 } }, 'values.salary', 'not_mappable'],
  ])('refuses the map %j', async (values, field, code) => {
    const { body } = await upload(hr, 'employees', file, { defaults, values }).expect(422);
    expect(body.errors).toMatchObject([{ field, code }]);
  });
});

describe('an edited export', () => {
  test('applies only its edits, though it was sorted and lost rows and columns', async () => {
    await hire('Ed');
    const [, second, third] = rowsOf(await exportOf(admin, 'Ed'));
    await change('Ed2', { jobTitle: 'Promoted', manager: (await stored('Ed3')).id });
    await change('Ed1', { name: 'Renamed Manager' });
    const rows = [third!, { ...second, Department: 'Moved' }].map(({ Name: _, ...row }: any) =>
      Object.fromEntries(Object.entries(row).reverse()),
    );
    const result = await run(admin, fileOf(rows));
    expect(result).toMatchObject({ updated: 1, unchanged: 1, errors: [] });
    expect(warningsOf(result)).toEqual(['newer_values_kept']);
    expect(await stored('Ed2')).toMatchObject({
      department: 'Moved',
      job_title: 'Promoted',
      manager_id: (await stored('Ed3')).id,
    });
  });

  test('fails a cell that both changed until it is decided, unless they agree', async () => {
    await hire('Cf');
    const rows = rowsOf(await exportOf(admin, 'Cf', { columns: 'staffNumber,jobTitle,_state' }));
    for (const [at, jobTitle] of ['Mine', 'Theirs', 'Theirs'].entries())
      await change(`Cf${at + 1}`, { jobTitle });
    const file = fileOf(rows.map((row) => ({ ...row, 'Job title': 'Mine' })));

    const undecided = await run(admin, file);
    expect(faultsOf(undecided)).toEqual(['3 Job title conflict', '4 Job title conflict']);
    expect(undecided.conflicts[0]).toMatchObject({
      row: 3,
      field: 'jobTitle',
      stored: 'Theirs',
      file: 'Mine',
    });
    await run(admin, file, { onConflict: 'stored', decisions: [{ row: 4, field: 'jobTitle', use: 'file' }] });
    expect([(await stored('Cf2')).job_title, (await stored('Cf3')).job_title]).toEqual(['Theirs', 'Mine']);
  });

  test('finds a conflict in a masked field for someone who may reveal it, and shows masks', async () => {
    await hire('Mk');
    const [first, second] = rowsOf(await exportOf(hr, 'Mk'));
    await change('Mk1', { salary: '70000' });
    const result = await preview(hr, fileOf([first, second].map((row) => ({ ...row, Salary: '80000' }))));
    expect(result).toMatchObject({
      updated: 1,
      conflicts: [{ row: 2, field: 'salary', stored: '••••', file: '••••' }],
    });
  });

  test('has a state that tells nothing of masked values', async () => {
    await hire('St');
    const [admins, hrs] = [await exportOf(admin, 'St'), rowsOf(await exportOf(hr, 'St'))];
    await change('St1', { salary: '70000' });
    expect(await exportOf(admin, 'St')).toEqual(admins);

    // The admin may fill an empty salary, and has come by a file of HR's that knows the earlier one.
    await change('St2', { salary: null });
    const guess = (Salary: string) => preview(admin, fileOf([{ ...hrs[1], Salary }]));
    expect(await guess('50002')).toEqual(await guess('1'));
  });

  test('refuses a state from another row and a record that is gone, and takes a copied row as new', async () => {
    await hire('Gn');
    const [first, second, third] = rowsOf(await exportOf(admin, 'Gn'));
    await change('Gn3', { staffNumber: 'Gn33' });
    const blank = { 'National ID': '', Salary: '' };
    const copy = { ...first, ...blank, 'Staff number': 'Gn4', Name: 'A Copy' };
    const result = await preview(
      admin,
      fileOf([{ ...second, [STATE]: first![STATE] }, { ...third, ...blank }, copy]),
    );
    expect(faultsOf(result)).toEqual([`2 ${STATE} foreign_state`, `3 ${STATE} gone_since_export`]);
    expect(result.created).toBe(1);
  });

  test('says that an emptied cell keeps its value, and empties only that cell when told to', async () => {
    await hire('Em');
    await change('Em2', { jobTitle: null });
    const rows = rowsOf(await exportOf(admin, 'Em'));
    await change('Em2', { jobTitle: 'Filled since' });
    rows[0]['Job title'] = '';
    expect(warningsOf(await preview(admin, fileOf(rows)))).toEqual(['emptied']);
    expect(await run(admin, fileOf(rows), { clear: ['jobTitle'] })).toMatchObject({ updated: 1, errors: [] });
    expect([(await stored('Em1')).job_title, (await stored('Em2')).job_title]).toEqual([
      null,
      'Filled since',
    ]);
  });

  test('restores the exported values once its state is skipped', async () => {
    await hire('Rs');
    const file = await exportOf(admin, 'Rs');
    await change('Rs1', { jobTitle: 'Mistake' });
    await run(admin, file, { columns: { [STATE]: null } });
    expect((await stored('Rs1')).job_title).toBe('Clerk');
  });

  (libreOffice ? test : test.skip)(
    'survives LibreOffice with its leading zeros, as CSV and as XLSX',
    async () => {
      await hire('0077');
      const folder = mkdtempSync(join(tmpdir(), 'keelson-export-'));
      const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile')).href}`;
      const formats = ['csv', 'xlsx'];
      try {
        for (const format of formats)
          writeFileSync(join(folder, `${format}.${format}`), await exportOf(hr, '0077', { format }));
        await change('00772', { jobTitle: 'Promoted', hireDate: '2020-02-03', manager: null });
        for (const format of formats) {
          const name = `${format}.${format}`;
          const filters =
            format === 'csv'
              ? [`--infilter=${UTF8_CSV}`, '--convert-to', `csv:${UTF8_CSV}`]
              : ['--convert-to', 'xlsx'];
          execFileSync('soffice', [profile, '--headless', ...filters, '--outdir', 'saved', name], {
            cwd: folder,
            stdio: 'ignore',
          });
          const result = await preview(hr, readFileSync(join(folder, 'saved', name)));
          expect({ name, ...result }).toMatchObject({
            name,
            unchanged: 3,
            errors: [],
            warnings: [{ code: 'newer_values_kept' }],
          });
        }
      } finally {
        rmSync(folder, { recursive: true });
      }
    },
    180_000,
  );
});
