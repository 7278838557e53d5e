import type { Page } from 'playwright-core';
import { useApp } from '../support/app.js';
import {
  choose,
  describeInBrowser,
  expectAccessible,
  expectNoOverflow,
  PHONE,
  settled,
  useBrowser,
} from '../support/browser.js';

describeInBrowser('approvals and the deal board', () => {
  const app = useApp();
  const visit = useBrowser(() => app.url);
  const button = (scope: Pick<Page, 'getByRole'>, name: string) =>
    scope.getByRole('button', { name, exact: true });
  const card = (page: Page, title: string) =>
    page.getByRole('main').getByRole('listitem').filter({ hasText: title });
  const column = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
  const dealOf = async (title: string) => (await app.sql('SELECT * FROM deal WHERE title = $1', [title]))[0];

  async function expectUsable(page: Page) {
    await settled(page);
    await expectAccessible(page);
    await expectNoOverflow(page);
  }

  async function submitted(title: string, discount = 20) {
    const sales = await app.as('sales');
    const [{ id: company }] = await app.sql('SELECT id FROM company LIMIT 1');
    const { body } = await sales
      .post('/api/deals')
      .send({ title, company, amount: '1000', discount })
      .expect(201);
    for (const name of ['propose', 'submit'])
      await sales.post(`/api/deals/${body.id}/transitions/${name}`).expect(200);
    return body.id as string;
  }

  it('approves with one tap on a phone, and asks why before it rejects', async () => {
    const page = await visit({ as: 'sales-lead', path: '/inbox', viewport: PHONE });
    await expectUsable(page);
    await button(card(page, 'Fleet scheduling'), 'Approve').click();
    await card(page, 'Fleet scheduling').getByText('Now: Approved').waitFor();

    await button(card(page, 'Shift planning'), 'Reject').click();
    await page.getByRole('dialog').getByLabel('Comment').fill('Too much <b>off</b>');
    await expectUsable(page);
    await button(page.getByRole('dialog'), 'Reject').click();
    await card(page, 'Shift planning').getByText('Now: Proposal').waitFor();
    expect((await dealOf('Fleet scheduling rollout')).stage).toBe('approved');

    const { id } = await dealOf('Shift planning for three mills');
    const owner = await visit({ as: 'sales', path: `/r/deals/${id}`, viewport: PHONE, colorScheme: 'dark' });
    await owner.getByText('Too much <b>off</b>').waitFor();
    await expectUsable(owner);
  });

  it('approves in bulk, and says on each card what came of it', async () => {
    const ids = [await submitted('Bulk one'), await submitted('Bulk two', 40), await submitted('Bulk three')];
    const page = await visit({ as: 'sales-lead', path: '/inbox' });
    for (const title of ['Bulk one', 'Bulk two', 'Bulk three'])
      await page.getByLabel(`Select ${title}`).check();
    await (await app.as('sales')).post(`/api/deals/${ids[2]}/transitions/withdraw`).expect(200);
    await button(page, 'Approve 3').click();
    await card(page, 'Bulk one').getByText('Now: Approved').waitFor();
    await card(page, 'Bulk two').getByText('It waits for the next step').waitFor();
    await card(page, 'Bulk three').getByText('Simon Weber has already moved this record').waitFor();
    await expectUsable(page);
  });

  it('shows the steps on the record page, and refuses a decision on what has changed since', async () => {
    const { id } = await dealOf('Rota module for five wards');
    const page = await visit({ as: 'finance', path: `/r/deals/${id}` });
    await page.getByText('Approved by Leyla Arslan').waitFor();
    await button(page, 'Reject').click();
    await page.getByText('This is required.').waitFor();
    await expectUsable(page);

    await app.sql('UPDATE deal SET discount = 60 WHERE id = $1', [id]);
    await button(page, 'Approve').click();
    await page.getByText('Someone changed this record after you opened it.').waitFor();
    await button(page, 'Approve').waitFor({ state: 'detached' });
    expect((await dealOf('Rota module for five wards')).stage).toBe('needs_review');
  });

  it('asks for an optional input when one tap is refused for want of it', async () => {
    const [employee, hr] = [await app.as('employee'), await app.as('hr')];
    // A Monday late in June is no holiday in Berlin.
    const [{ day }] = await app.sql(
      `SELECT date_trunc('week', make_date(extract(year FROM now())::int + 1, 6, 21))::date AS day`,
    );
    const leave = { type: 'annual', startDate: day, endDate: day };
    const { id } = (await employee.post('/api/leave-requests').send(leave).expect(201)).body;
    await employee.post(`/api/leave-requests/${id}/transitions/submit`).expect(200);
    const adjustments = `/api/employees/${await app.employeeId(1001)}/leave-adjustments`;
    expect((await hr.post(adjustments).send({ days: -300, reason: 'Paid out' })).ok).toBe(true);

    const page = await visit({ as: 'hr', path: '/inbox', viewport: PHONE });
    await button(card(page, 'Elif Yılmaz,'), 'Approve').click();
    await page.getByLabel('Reason to allow an overdraft').fill('Family visit');
    await button(page.getByRole('dialog'), 'Approve').click();
    await card(page, 'Elif Yılmaz,').getByText('Now: Approved').waitFor();
    expect((await hr.get(`/api/leave-requests/${id}`)).body.overdraftReason).toBe('Family visit');
  });

  it('hands approvals to a delegate, and ends that', async () => {
    await submitted('While away');
    const page = await visit({ as: 'sales-lead', path: '/inbox/delegations', viewport: PHONE });
    await button(page, 'Add a delegate').click();
    await choose(page, 'Delegate', 'Theresa Winkler');
    await page.getByLabel('First day').fill('2020-01-01');
    await page.getByLabel('Last day').fill('2099-01-01');
    await expectUsable(page);
    await button(page, 'Save').click();
    await page.getByText('In force').waitFor();
    await expectUsable(page);

    const delegate = await visit({ as: 'finance', path: '/inbox', locale: 'tr-TR', colorScheme: 'dark' });
    await card(delegate, 'While away').getByText('Leyla Arslan adına').waitFor();
    await expectUsable(delegate);
    await button(page, 'End').click();
    await button(page.getByRole('dialog'), 'End').click();
    await page.getByText('No delegations').waitFor();
  });

  it('moves a deal by keyboard, keeps the focus on it, and totals each currency', async () => {
    const page = await visit({ as: 'sales', path: '/board' });
    await column(page, 'Won').getByText('€32,400.00').first().waitFor();
    await button(page, 'Move Time tracking for 12 shops').press('Enter');
    await page.locator('[role=menuitem]:focus', { hasText: 'Mark as won' }).waitFor();
    await expectUsable(page);
    await page.keyboard.press('Enter');
    await column(page, 'Won').getByText('€46,080.00').waitFor();
    await column(page, 'Won').locator('[aria-label="Move Time tracking for 12 shops"]:focus').waitFor();
    expect(await column(page, 'Won').getByText('₺1,848,000.00').count()).toBe(2);
  });

  it('drags a deal only to the stages that it can reach', async () => {
    const page = await visit({ as: 'sales', path: '/board' });
    await card(page, 'Pilot in assembly').getByText('Feinwerk').hover();
    await page.mouse.down();
    await column(page, 'Proposal').getByRole('heading').hover();
    await page.locator('[data-accepts]').first().waitFor();
    expect(await page.locator('[data-accepts] h2').allTextContents()).toEqual(['Proposal', 'Lost']);
    await column(page, 'Proposal').getByRole('listitem').first().hover();
    await page.mouse.up();
    await column(page, 'Proposal').getByText('Pilot in assembly').waitFor();
  });

  it('fits the board and a company’s timeline on a phone, in Turkish', async () => {
    const page = await visit({
      as: 'sales',
      path: '/board',
      viewport: PHONE,
      locale: 'tr-TR',
      colorScheme: 'dark',
    });
    await column(page, 'Aday').getByText('Seasonal staffing').waitFor();
    await expectUsable(page);
    const { company_id: company } = await dealOf('Fleet scheduling rollout');
    const sales = await app.as('sales');
    const { version } = (await sales.get(`/api/companies/${company}`)).body;
    await sales.patch(`/api/companies/${company}`).send({ version, city: 'Bremen' }).expect(200);
    await page.goto(`${app.url}/r/companies/${company}?tab=timeline`);
    await page.getByText('Four depots first').waitFor();
    await page.getByText('Bremen').waitFor();
    await expectUsable(page);
  });
});
