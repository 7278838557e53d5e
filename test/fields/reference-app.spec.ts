import { csv, upload } from '../import/uploads.js';
import { useApp } from '../support/app.js';
import { create, errorsOf } from './calls.js';

const app = useApp();
const euros = (amount: string) => ({ amount, currency: 'EUR' });

describe("a deal's lines", () => {
  const lines = [
    { description: 'Licence', quantity: 3, unitPrice: '100.10' },
    { description: 'Half a day', quantity: 0.5, unitPrice: '0.05' },
  ];
  async function deal(values: object) {
    const sales = await app.as('sales');
    const [{ id: company }] = (await sales.get('/api/companies')).body.items;
    const record = await create(sales, 'deals', { title: 'With lines', company, ...values });
    const path = `/api/deals/${record.id}`;
    const save = async (changes: object) =>
      sales.patch(path).send({ version: (await sales.get(path)).body.version, ...changes });
    return { sales, record, path, save };
  }

  it('add up to its amount, which cannot then be set by itself', async () => {
    const { record, save } = await deal({ lines, discount: 10 });
    expect(record).toMatchObject({ amount: euros('300.33'), netAmount: euros('270.30') });
    expect((await save({ ...record, lines: [record.lines[0]] })).body.amount).toEqual(euros('300.30'));
    expect(errorsOf(await save({ amount: '1.00' }))).toEqual(['amount computed']);
    expect((await save({ lines: [] })).body.amount).toEqual(euros('300.30'));
    expect((await save({ amount: '1.00' })).body.amount).toEqual(euros('1.00'));
  });

  it('must share a currency, and may not add up to less than nothing', async () => {
    const { save } = await deal({ amount: '5.00' });
    const lira = { description: 'Lira', unitPrice: { amount: '1', currency: 'TRY' } };
    expect(errorsOf(await save({ lines: [...lines, lira] }))).toEqual(['lines.2.unitPrice other_currency']);
    expect(errorsOf(await save({ lines: [{ description: 'Credit', unitPrice: '-1' }] }))).toEqual([
      'lines negative_total',
    ]);
  });

  it('void an approval when one changes, even if the sum stays', async () => {
    const { sales, record, path, save } = await deal({ lines, discount: 20 });
    for (const name of ['propose', 'submit'])
      await sales.post(`${path}/transitions/${name}`).send({}).expect(200);
    const approved = await (await app.as('sales-lead')).post(`${path}/transitions/approve`).send({});
    expect(approved.body).toMatchObject({ stage: 'approved', lines: record.lines });
    expect((await save({ lines: record.lines })).body.stage).toBe('approved');
    const reworded = [{ ...record.lines[0], description: 'Everything, for ever' }, record.lines[1]];
    expect((await save({ lines: reworded })).body).toMatchObject({
      stage: 'proposal',
      amount: record.amount,
      lines: reworded,
    });
  });
});

describe('tags', () => {
  it('are made by sales, renamed by their lead, and seen by whoever sees the company', async () => {
    const sales = await app.as('sales');
    const tag = await create(sales, 'tags', { name: 'VIP' });
    expect(errorsOf(await sales.post('/api/tags').send({ name: 'vip' }))).toEqual(['name taken']);
    const company = await create(sales, 'companies', { name: 'Tagged Ltd', tags: [tag.id] });
    const contact = await create(sales, 'contacts', { name: 'Tina Tagged', tags: [tag.id] });
    expect([company.tags, contact.tags]).toEqual(Array(2).fill([{ id: tag.id, label: 'VIP' }]));

    const rename = { version: 1, name: 'Vip' };
    await sales.patch(`/api/tags/${tag.id}`).send(rename).expect(403);
    await (await app.as('sales-lead')).patch(`/api/tags/${tag.id}`).send(rename).expect(200);
    for (const user of ['finance', 'admin']) {
      const { items } = (await (await app.as(user)).get(`/api/companies?filter[tags][in]=${tag.id}`)).body;
      expect(items).toMatchObject([{ name: 'Tagged Ltd', tags: [{ label: 'Vip' }] }]);
    }
  });
});

describe('files', () => {
  const scan = Buffer.from('%PDF-1.4');
  const statusFor = async (path: string, ...users: string[]) => {
    const statuses = [];
    for (const user of users) statuses.push((await (await app.as(user)).get(path)).status);
    return statuses;
  };
  const self = async () =>
    (await app.sql(`SELECT employee_id AS id FROM app_user WHERE name = 'employee'`))[0].id;

  it("show an employee's document to HR, and to the person once it is shared", async () => {
    const [hr, field] = [await app.as('hr'), `/api/employees/${await self()}/files/documents`];
    await (await app.as('clerk')).post(field).attach('file', scan, 'a.pdf').expect(403);
    const path = `${field}/${(await hr.post(field).attach('file', scan, 'Contract.pdf').expect(201)).body.id}`;
    const others = ['manager', 'clerk', 'admin', 'privacy'];
    expect(await statusFor(path, 'hr', 'employee', ...others)).toEqual([200, 404, 404, 404, 404, 404]);
    await hr.patch(path).send({ shared: true }).expect(200);
    expect(await statusFor(path, 'employee', ...others)).toEqual([200, 404, 404, 404, 404]);

    const { items } = (
      await (await app.as('employee')).get(`/_keelson/privacy/employees/${await self()}/access`)
    ).body;
    expect(items.filter(({ kind }) => kind === 'download').map(({ own }) => own)).toEqual([true, undefined]);
    for (const user of ['admin', 'privacy'])
      expect((await (await app.as(user)).get('/_keelson/audit?limit=100')).text).not.toMatch(
        /Contract\.pdf|documents/,
      );
  });

  it('show a certificate to the person and HR, and not to the manager', async () => {
    const [employee, manager, hr] = [await app.as('employee'), await app.as('manager'), await app.as('hr')];
    const request = (type: string, day: string) =>
      create(employee, 'leave-requests', { type, startDate: day, endDate: day });
    const attach = ({ id }) =>
      employee.post(`/api/leave-requests/${id}/files/certificates`).attach('file', scan, 'Flu.pdf');
    await attach(await request('unpaid', '2027-11-10')).expect(403);

    const sick = await request('sick', '2027-01-06');
    const record = `/api/leave-requests/${sick.id}`;
    const path = `${record}/files/certificates/${(await attach(sick).expect(201)).body.id}`;
    expect(errorsOf(await employee.patch(record).send({ version: 2, type: 'unpaid' }))).toEqual([
      'type has_certificates',
    ]);
    await employee.post(`${record}/transitions/submit`).send({}).expect(200);
    expect(await statusFor(path, 'employee', 'hr', 'manager')).toEqual([200, 200, 404]);
    expect((await manager.get(record).expect(200)).body.certificates).toBeNull();
    for (const other of [`${record}/history`, '/api/leave-requests/export'])
      expect((await manager.get(other).expect(200)).text).not.toContain('Flu.pdf');

    await hr
      .patch(record)
      .send({ version: (await hr.get(record)).body.version, certificateReceived: true })
      .expect(200);
    expect(errorsOf(await employee.delete(path))).toEqual(['certificates only_hr']);
    await hr.delete(path).expect(204);
  });
});

it("imports an employee's address, phone and emergency contact", async () => {
  const hr = await app.as('hr');
  const file = csv(
    'Staff number,Adres,Phone,Emergency contact',
    '1002,"1 High St, Leeds",0113 496 0000,Kim 0113 496 0001',
  );
  expect((await upload(hr, 'employees', file, { mode: 'upsert' })).body).toMatchObject({ updated: 1 });
  expect((await hr.get(`/api/employees/${await app.employeeId(1002)}`)).body).toMatchObject({
    address: '1 High St, Leeds',
    phone: '0113 496 0000',
    emergencyContact: 'Kim 0113 496 0001',
  });
});
