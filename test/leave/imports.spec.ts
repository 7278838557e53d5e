import { faultsOf, warningsOf } from '../import/uploads.js';
import { useApp } from '../support/app.js';
import { Company, ok } from './company.js';

const app = useApp();
const company = new Company(app);
beforeEach(() => company.goTo('2027-01-11'));

const importCsv = async (resource: string, rows: string[], options = {}) =>
  ok(await company.post('hr', `/api/${resource}/import`, { csv: rows.join('\n'), options }));
const HEADINGS = 'Employee,Type,First day,Last day,Status,Days';

describe('leave from an old system', () => {
  it.each([
    ['read', {}],
    ['skipped', { columns: { Status: null, Days: null } }],
  ])('charges only what was approved when the status column is %s', async (who, options) => {
    const person = await company.hire({ staffNumber: who });
    const rows = [
      HEADINGS,
      `${who},annual,2027-09-06,2027-09-10,Rejected,5`,
      `${who},annual,2027-10-04,2027-10-08,CANCELED,5`,
      `${who},annual,2027-11-08,2027-11-08,İptal edildi,1`,
      `${who},annual,2027-11-08,2027-11-08,Approved,1`,
    ];
    expect(await importCsv('leave-requests', rows, options)).toMatchObject({
      created: 1,
      errors: [],
      warnings: [{ code: 'status_skipped', message: expect.stringContaining('2, 3, 4 (3 in all)') }],
    });
    expect(await company.left(person)).toBe(29);
  });

  it('fails what was not decided, and names rows whose days are counted differently here', async () => {
    const person = await company.hire({ staffNumber: 'P' });
    const rows = [
      HEADINGS.replace('Status', 'Approval'),
      'P,annual,2027-09-06,2027-09-10,Pending,5',
      'P,annual,2027-11-08,2027-11-08,Onaylandı,0.5',
    ];
    const result = await importCsv('leave-requests', rows, { columns: { Approval: 'state' } });
    expect([faultsOf(result), warningsOf(result)]).toEqual([['2 Approval undecided_status'], ['recounted']]);
    expect(await company.left(person)).toBe(29);
  });

  it.each(['create', 'upsert'])('enters leave again that was cancelled, in mode %s', async (mode) => {
    const person = await company.hire({ staffNumber: mode });
    const id = await company.take(person, '2027-09-06', '2027-09-10');
    ok(await company.move('hr', id, 'cancel'));
    const rows = [HEADINGS, `${mode},annual,2027-09-06,2027-09-10,,`];
    expect(await importCsv('leave-requests', rows, { mode })).toMatchObject({ created: 1, errors: [] });
    expect((await importCsv('leave-requests', rows, { mode })).created).toBe(0);
    expect([(await company.request(id)).state, await company.left(person)]).toEqual(['cancelled', 25]);
  });
});

it('imports personal entitlements, and grants their days', async () => {
  const person = await company.hire({ staffNumber: 'E' });
  const file = (days: number) => ['employee,daysPerYear,firstYear,reason', `E,${days},2027,Contract`];
  expect(await importCsv('entitlement-overrides', file(33))).toMatchObject({ created: 1 });
  expect(await company.left(person)).toBe(33);
  expect(await importCsv('entitlement-overrides', file(35), { mode: 'upsert' })).toMatchObject({
    updated: 1,
  });
  expect(await company.left(person)).toBe(35);
});
