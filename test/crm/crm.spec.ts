import { drainQueue } from 'keelson/testing';
import { useApp } from '../support/app.js';

const app = useApp();
type Client = Awaited<ReturnType<typeof app.as>>;
let sales: Client, lead: Client, finance: Client;
let company: string;

beforeAll(async () => {
  [sales, lead, finance] = [await app.as('sales'), await app.as('sales-lead'), await app.as('finance')];
  company = (await sales.post('/api/companies').send({ name: 'Probe GmbH' }).expect(201)).body.id;
});

const take = (client: Client, deal: { id: string }, name: string, body = {}) =>
  client.post(`/api/deals/${deal.id}/transitions/${name}`).send(body);

async function proposal(discount: number, client = sales, amount: unknown = '1000') {
  const { body } = await client
    .post('/api/deals')
    .send({ title: 'Probe', company, amount, discount })
    .expect(201);
  return (await take(client, body, 'propose').expect(200)).body;
}

async function waitsFor(client: Client, deal: { id: string }) {
  return (await client.get('/_keelson/inbox').expect(200)).body.items.some(
    ({ id }: { id: string }) => id === deal.id,
  );
}

describe('a deal', () => {
  it('is won with no approval at 15%, and then no longer changes', async () => {
    const deal = await proposal(15);
    expect(deal).toMatchObject({
      discount: 15,
      netAmount: { amount: '850.00' },
      owner: { label: 'Simon Weber' },
    });
    await take(sales, deal, 'submit').expect(409);
    const { body } = await take(sales, deal, 'win').expect(200);
    expect(body.closeDate).toMatch(/^\d{4}-/);
    await lead.patch(`/api/deals/${deal.id}`).send({ version: body.version, discount: 90 }).expect(403);
  });

  it.each(['2031-05-20', null])(
    'gets its close date (%s) back when it is lost and reopened',
    async (closeDate) => {
      const deal = await proposal(0);
      await sales.patch(`/api/deals/${deal.id}`).send({ version: deal.version, closeDate }).expect(200);
      expect((await take(sales, deal, 'lose').expect(200)).body.closeDate).not.toBe(closeDate);
      expect((await take(sales, deal, 'reopen').expect(200)).body.closeDate).toBe(closeDate);
    },
  );

  it('shows namesakes among its contacts with their companies, and nobody else’s details', async () => {
    const other = (await sales.post('/api/companies').send({ name: 'Other AG' }).expect(201)).body.id;
    for (const contact of [
      { name: 'Jo Twin', company },
      { name: 'Jo Twin', company: other },
      { name: 'Jo Twins', company },
    ])
      await sales.post('/api/contacts').send(contact).expect(201);
    const { items } = (await sales.get('/api/deals/options/contact?q=Jo Twin').expect(200)).body;
    expect(items.map(({ detail }) => detail).sort()).toEqual([
      'Other AG, Simon Weber',
      'Probe GmbH, Simon Weber',
      undefined,
    ]);
  });

  it.each([15.01, 30])('needs the sales lead alone at %d%%', async (discount) => {
    const deal = await proposal(discount);
    await take(sales, deal, 'win').expect(409);
    await take(sales, deal, 'submit').expect(200);
    await take(sales, deal, 'approve').expect(403);
    await take(finance, deal, 'approve').expect(403);
    expect([await waitsFor(lead, deal), await waitsFor(finance, deal)]).toEqual([true, false]);
    expect((await take(lead, deal, 'approve').expect(200)).body.stage).toBe('approved');
    await take(sales, deal, 'win').expect(200);
  });

  it('needs a second person above 30%', async () => {
    const deal = await proposal(30.01);
    await take(sales, deal, 'submit').expect(200);
    expect((await take(lead, deal, 'approve').expect(200)).body.stage).toBe('needs_review');
    await take(lead, deal, 'approve').expect(403);
    expect([await waitsFor(lead, deal), await waitsFor(finance, deal)]).toEqual([false, true]);
    expect((await take(finance, deal, 'approve').expect(200)).body.stage).toBe('approved');
  });

  it.each([{ amount: '999' }, { amount: { amount: '1000', currency: 'TRY' } }, { discount: 21 }])(
    'loses its approval on %j',
    async (change) => {
      const deal = await proposal(20);
      await take(sales, deal, 'submit').expect(200);
      const approved = (await take(lead, deal, 'approve').expect(200)).body;
      const renamed = await sales
        .patch(`/api/deals/${deal.id}`)
        .send({ ...approved, title: 'Renamed' })
        .expect(200);
      expect(renamed.body.stage).toBe('approved');
      const { body } = await sales
        .patch(`/api/deals/${deal.id}`)
        .send({ ...renamed.body, ...change })
        .expect(200);
      expect(body.stage).toBe('proposal');
      await take(sales, deal, 'win').expect(409);
    },
  );

  it('is not approved by its owner, and not moved by a colleague', async () => {
    const deal = await proposal(20, lead);
    await take(sales, deal, 'lose').expect(403);
    await take(lead, deal, 'submit').expect(200);
    await take(lead, deal, 'approve').expect(403);
  });

  it.each([{ amount: '-1' }, { discount: 101 }, { discount: -1 }])('refuses %j', async (values) => {
    const { body } = await sales
      .post('/api/deals')
      .send({ title: 'Bad', company, amount: '1', ...values })
      .expect(422);
    expect(body.errors).toMatchObject([{ field: Object.keys(values)[0] }]);
  });

  it('is totalled by stage and currency, exactly', async () => {
    const before = company;
    company = (await sales.post('/api/companies').send({ name: 'Totals AG' })).body.id;
    await proposal(0, sales, '0.10');
    await proposal(50, sales, '0.40');
    await proposal(10, lead, { amount: '500', currency: 'TRY' });
    expect((await finance.get('/api/deal-totals').query({ 'filter[company]': company })).body.items).toEqual([
      { stage: 'proposal', currency: 'EUR', count: 2, amount: '0.30' },
      { stage: 'proposal', currency: 'TRY', count: 1, amount: '450.00' },
    ]);
    await (await app.as('employee')).get('/api/deal-totals').expect(403);
    company = before;
  });
});

describe('a contact', () => {
  const details = { name: 'Pia Probe', email: 'pia@probe.example', phone: '+49 30 23125999' };
  const reveal = (client: Client, id: string) =>
    client.post('/_keelson/reveal').send({ resource: 'contacts', id, field: 'phone' });

  it('is masked, and revealed by its owner and the sales lead only', async () => {
    const own = await sales
      .post('/api/contacts')
      .send({ ...details, company })
      .expect(201);
    const others = (await lead.post('/api/contacts').send(details).expect(201)).body;
    expect(own.text).not.toMatch(/pia@|23125/);
    expect((await reveal(sales, own.body.id).expect(200)).body.value).toBe(details.phone);
    await reveal(lead, own.body.id).expect(200);
    await reveal(sales, others.id).expect(403);
    await sales
      .patch(`/api/contacts/${others.id}`)
      .send({ version: 1, owner: own.body.owner.id })
      .expect(403);
  });

  it('can be handed to sales staff only', async () => {
    const { body } = await lead.get('/api/contacts/options/owner').expect(200);
    expect(body.items.map(({ label }: { label: string }) => label)).toEqual(['Leyla Arslan', 'Simon Weber']);
  });

  it('is created and then updated from a spreadsheet', async () => {
    const send = async (phone: string) => {
      const csv = `Name,Company,Phone\nIda Import,Probe GmbH,${phone}\n`;
      return (
        await sales
          .post('/api/contacts/import')
          .send({ csv, options: { mode: 'upsert' } })
          .expect(200)
      ).body;
    };
    expect(await send('030 23125001')).toMatchObject({ created: 1, failed: 0 });
    expect(await send('030 23125002')).toMatchObject({ updated: 1, failed: 0 });
    expect(await app.sql(`SELECT phone FROM contact WHERE name = 'Ida Import'`)).toEqual([
      { phone: '030 23125002' },
    ]);
  });

  it('imports from a file that names no company', async () => {
    const { body } = await sales
      .post('/api/contacts/import')
      .send({ csv: 'Name,E-mail\nSol Solo,sol@solo.example\n' });
    expect(body).toMatchObject({ created: 1, failed: 0 });
  });

  it('is exported only after a fresh sign-in', async () => {
    const { body } = await (await app.bearer('sales')).get('/api/contacts/export?format=csv');
    expect(body.code).toBe('reauth_required');
    await sales.get('/api/contacts/export?format=csv').expect(200);
  });
});

describe('an activity', () => {
  it('needs a due date when it is a task', async () => {
    const { body } = await sales.post('/api/activities').send({ subject: 'Ring', kind: 'task' }).expect(422);
    expect(body.errors).toMatchObject([{ field: 'dueDate' }]);
  });

  it('belongs to the company of its deal', async () => {
    const deal = await proposal(0);
    const { body } = await sales.post('/api/activities').send({ subject: 'Note', deal: deal.id }).expect(201);
    expect(body).toMatchObject({ kind: 'note', company: { id: company } });
  });
});

describe('the demo’s scripts', () => {
  it('date a new customer and plan its kick-off when a deal is won', async () => {
    const { id } = (await sales.post('/api/companies').send({ name: 'Fresh KG' }).expect(201)).body;
    const deal = (
      await sales.post('/api/deals').send({ title: 'First', company: id, amount: '5' }).expect(201)
    ).body;
    for (const name of ['propose', 'win']) await take(sales, deal, name).expect(200);
    await drainQueue(app.nest);
    expect((await sales.get(`/api/companies/${id}`)).body.customerSince).toMatch(/^\d{4}-/);
    expect((await sales.get('/api/activities').query({ 'filter[deal]': deal.id })).body.items).toMatchObject([
      { kind: 'task', subject: 'Arrange the kick-off', owner: { label: 'Simon Weber' } },
    ]);
  });

  it('mail each owner their own open tasks that are due', async () => {
    const task = (subject: string, values: object) =>
      sales
        .post('/api/activities')
        .send({ kind: 'task', subject, ...values })
        .expect(201);
    await task('Probe overdue', { dueDate: '2020-01-06' });
    await task('Probe finished', { dueDate: '2020-01-06', done: true });
    await task('Probe later', { dueDate: '2099-01-06' });
    const [script] = await app.sql(`SELECT id FROM keelson_scripts WHERE task = 'crm.task-digest'`);
    expect((await (await app.as('admin')).post(`/_keelson/scripts/${script.id}/run`)).ok).toBe(true);
    await drainQueue(app.nest);

    const mails = (await app.sql('SELECT recipient, body FROM keelson_mail')).filter(({ body }) =>
      body.includes('- Probe '),
    );
    expect(mails.map(({ recipient }) => recipient)).toEqual(['simon.weber@example.com']);
    expect(mails[0].body.match(/- Probe .*/g)).toEqual(['- Probe overdue · was due 2020-01-06']);
  });
});
