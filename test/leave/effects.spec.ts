import { useApp } from '../support/app.js';
import { Company, ok } from './company.js';

const app = useApp();
const company = new Company(app);
beforeEach(() => company.goTo('2027-01-11'));

const importing = (user: string, resource: string, rows: string[], step = '') =>
  company.post(user, `/api/${resource}/import${step}`, { csv: rows.join('\n'), options: { mode: 'upsert' } });
const numberOf = async (id: string) => ok(await company.get('hr', `/api/employees/${id}`)).staffNumber;

describe('what follows from a change', () => {
  it('is the same for a form, a bulk change and an import, and a preview saves none of it', async () => {
    const person = await company.hire();
    await company.take(person, '2027-01-18', '2027-01-29');
    const september = await company.take(person, '2027-09-20', '2027-09-24');
    const values = { endDate: '2027-01-31' };
    const { version } = ok(await company.get('hr', `/api/employees/${person}`));
    const rows = ['staffNumber,endDate', `${await numberOf(person)},${values.endDate}`];
    const bulk = { action: 'update', ids: [person], values };

    const form = { resource: 'employees', id: person, values: { version, ...values } };
    const { effects } = ok(await company.post('hr', '/api/leave/impact', form));
    expect(effects).toMatchObject([
      { code: 'leave_requests', total: 1, items: [{ before: 5, after: 0, warning: 'Stops counting' }] },
      {
        code: 'leave_balances',
        items: [{ subject: { id: person }, before: 15, after: -7.5, warning: 'Below zero' }],
      },
    ]);
    expect(ok(await importing('hr', 'employees', rows, '/preview')).effects).toEqual(effects);
    expect(ok(await company.post('hr', '/api/employees/bulk/preview', bulk))).toEqual({
      done: 1,
      failed: [],
      effects,
    });
    expect((await company.request(september)).days).toBe(5);

    expect(ok(await company.post('hr', '/api/employees/bulk', bulk)).effects).toEqual(effects);
    ok(await company.patch('hr', `/api/employees/${person}`, { endDate: null }));
    const imported = ok(await importing('hr', 'employees', rows));
    expect(imported.effects).toEqual(effects);
    expect((await company.request(september)).days).toBe(0);

    const undo = ok(await company.post('hr', `/_keelson/imports/${imported.importId}/undo/preview`));
    expect(undo.effects.map(({ items }) => items[0].after)).toEqual([5, 15]);
  });

  it('tells an admin the same whether or not the person has leave', async () => {
    const [away, present] = [await company.hire(), await company.hire()];
    await company.take(away, '2027-09-20', '2027-09-24');
    for (const person of [away, present]) {
      const rows = ['staffNumber,endDate', `${await numberOf(person)},2027-06-30`];
      expect(ok(await importing('admin', 'employees', rows, '/preview')).effects).toEqual([
        { code: 'leave_recounted', title: expect.any(String), total: 1, items: [] },
      ]);
    }
  });

  it('adds up the holidays of one bulk deletion, and shows those of an import', async () => {
    const person = await company.hire();
    await company.take(person, '2027-09-20', '2027-09-24');
    const rows = ['office,date,name', 'Berlin,2027-09-21,One', 'Berlin,2027-09-22,Two'];
    const daysOf = ({ effects }: any) =>
      effects[0].items.flatMap(({ subject, before, after }: any) =>
        subject.id === person ? [before, after] : [],
      );
    expect(daysOf(ok(await importing('hr', 'holidays', rows, '/preview')))).toEqual([5, 3]);

    ok(await importing('hr', 'holidays', rows));
    const ids = (await app.sql(`SELECT id FROM holiday WHERE name IN ('One', 'Two')`)).map(({ id }) => id);
    expect(
      daysOf(ok(await company.post('hr', '/api/holidays/bulk/preview', { action: 'delete', ids }))),
    ).toEqual([3, 5]);
  });

  it('leaves no change in the audit trail for a bulk preview', async () => {
    const ids = [await company.hire({ jobTitle: 'Same' }), await company.hire()];
    const changes = () => app.sql(`SELECT id FROM keelson_audit_entries WHERE kind <> 'read' ORDER BY id`);
    const before = await changes();
    ok(
      await company.post('hr', '/api/employees/bulk/preview', {
        action: 'update',
        ids,
        values: { jobTitle: 'Same' },
      }),
    );
    expect(await changes()).toEqual(before);
  });
});
