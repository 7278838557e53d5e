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
import { Company } from './company.js';

describeInBrowser('the leave screens', () => {
  const app = useApp();
  const company = new Company(app);
  const visit = useBrowser(() => app.url);
  beforeAll(() => company.goTo('2027-01-11'));

  async function pickDates(page: Page, first: string, last: string) {
    await page.getByLabel('First day').fill(first);
    await page.getByLabel('Last day').fill(last);
  }

  it.each(['America/Los_Angeles', 'Asia/Kolkata'])(
    'shows the cost live and saves the same dates from %s',
    async (timezoneId) => {
      const user = timezoneId.split('/')[0]!.toLowerCase();
      const person = await company.hire();
      await company.enrol(user, person);
      const page = await visit({ as: user, path: '/leave', timezoneId });
      await page.getByRole('link', { name: 'Request leave' }).click();
      await pickDates(page, '2027-03-22', '2027-04-02');
      await page.getByText('8 working days').waitFor();
      await page.getByText('Karfreitag (26 Mar), Ostermontag (29 Mar)').waitFor();
      await page.getByRole('button', { name: 'Submit' }).click();
      await page.getByRole('row', { name: /22 Mar.*2 Apr 2027.*Annual leave.*8.*Submitted/ }).waitFor();
      expect(
        await app.sql('SELECT start_date, end_date, days FROM leave_request WHERE employee_id = $1', [
          person,
        ]),
      ).toEqual([{ start_date: '2027-03-22', end_date: '2027-04-02', days: 8 }]);
    },
  );

  it('keeps one request when submitting is refused and then tried again', async () => {
    const person = await company.hire({ hireDate: '2027-11-01' });
    await company.enrol('starter', person);
    const page = await visit({ as: 'starter', path: '/leave/new', viewport: PHONE });
    await pickDates(page, '2027-11-08', '2027-11-19');
    await page.getByText('Days missing: 5').waitFor();
    await expectAccessible(page);
    await expectNoOverflow(page);
    const refused = page.waitForResponse('**/transitions/submit');
    await page.getByRole('button', { name: 'Submit' }).click();
    expect((await refused).status()).toBe(422);
    await page.getByLabel('Last day').fill('2027-11-09');
    await page.getByRole('button', { name: 'Submit' }).click();
    await page.getByText('Request submitted').waitFor();
    expect(await app.sql('SELECT days, state FROM leave_request WHERE employee_id = $1', [person])).toEqual([
      { days: 2, state: 'submitted' },
    ]);
  });

  it('shows the affected requests before a holiday is saved, and the correction behind the number after', async () => {
    const person = await company.hire({ name: 'Wanda Example' });
    await company.take(person, '2027-09-20', '2027-09-24');
    const page = await visit({ as: 'hr', path: '/r/holidays/new' });
    await choose(page, 'Office', 'Berlin');
    await page.getByLabel('Date').fill('2027-09-20');
    await page.getByLabel('Name').fill('Company day');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('row', { name: /Wanda Example.*5 → 4/ }).waitFor();
    await expectAccessible(page);
    expect(await company.left(person)).toBe(25);
    await page.getByRole('button', { name: 'Go on and correct' }).click();
    await page.getByRole('heading', { name: 'Company day' }).waitFor();

    await page.goto('/balances?on=2027-12-31');
    await page.getByRole('searchbox').fill('Wanda');
    await page.getByRole('link', { name: 'Elif Yılmaz' }).waitFor({ state: 'detached' });
    await page.getByRole('button', { name: 'Wanda Example, Taken: 4' }).click();
    await page.getByRole('row', { name: /Reversal.*after a holiday changed.*\+1/ }).waitFor();
    await expectAccessible(page);
  });

  it('follows a mailed link through sign-in to the inbox, and decides nothing by itself', async () => {
    const person = await company.hire({ name: 'Linked Person', manager: await app.employeeId(1002) });
    const [mail] = await company.mailOf(() => company.submit(person, '2027-06-07', '2027-06-08'));
    const page = await visit({ path: new URL(/http\S+/.exec(mail.body)![0]).pathname });
    await page.getByRole('button', { name: / manager / }).click();
    await page.getByRole('link', { name: 'Linked Person, 7 Jun 2027' }).waitFor();
    expect(await company.balance(person)).toMatchObject({ pending: 2, taken: 0 });
  });

  it('shows HR a leaver’s final balance, and lets them adjust it', async () => {
    const person = await company.hire({ endDate: '2027-06-30' });
    const page = await visit({ as: 'hr', path: `/r/employees/${person}?tab=leave` });
    await page.getByRole('button', { name: '15 days to settle' }).waitFor();
    await page.getByRole('button', { name: 'Adjust balance' }).click();
    await page.getByLabel('Days to add').fill('-2.5');
    await page.getByLabel('Reason').fill('Paid out');
    await page.getByRole('dialog').getByRole('button', { name: 'Adjust balance' }).click();
    await page.getByRole('button', { name: '12.5 days to settle' }).waitFor();
    expect(await company.left(person)).toBe(12.5);
  });

  it.each([
    ['/leave', 'light'],
    ['/calendar', 'dark'],
    ['/absences', 'light'],
  ] as const)(
    'fits %s on a phone, with no serious accessibility finding in %s',
    async (path, colorScheme) => {
      const page = await visit({ as: 'hr', path, viewport: PHONE, colorScheme });
      await settled(page);
      await expectNoOverflow(page);
      await expectAccessible(page);
    },
  );
});
