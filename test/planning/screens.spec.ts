import type { Page } from 'playwright-core';
import { Company, ok } from '../leave/company.js';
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

describeInBrowser('the directory and planning screens', () => {
  const app = useApp();
  const company = new Company(app);
  const visit = useBrowser(() => app.url);
  const onPhone = { viewport: PHONE, colorScheme: 'dark', locale: 'tr-TR' } as const;
  beforeAll(() => company.goTo('2027-01-11'));

  async function expectUsable(page: Page) {
    await settled(page);
    await expectNoOverflow(page);
    await expectAccessible(page);
  }

  it('finds a person, and walks the org chart from them', async () => {
    const page = await visit({ as: 'employee', path: '/directory' });
    await expectUsable(page);
    await page.getByRole('searchbox').fill('isil');
    await page.getByText('1 person').waitFor();
    await page.getByRole('link', { name: 'Işıl Karaca' }).click();
    await page
      .getByRole('list', { name: 'Reporting line' })
      .getByRole('link', { name: 'Markus Brandt' })
      .click();
    await page.getByRole('list', { name: 'Reporting to Markus Brandt' }).getByText('Elif Yılmaz').waitFor();
    await expectUsable(page);

    const phone = await visit({ as: 'employee', path: '/directory?tab=chart', ...onPhone });
    await phone.getByRole('link', { name: 'Markus Brandt' }).waitFor();
    await expectUsable(phone);
  });

  it('previews a shutdown, books it and takes it back', async () => {
    const short = await company.hire({ name: 'Mira Lund', hireDate: '2027-12-01' });
    const page = await visit({ as: 'hr', path: '/r/shutdowns/new' });
    await page.getByLabel('Name').fill('Between the years');
    await choose(page, 'Office', 'Berlin');
    await choose(page, 'Booked as', 'Annual leave');
    await page.getByLabel('First day').fill('2027-12-27');
    await page.getByLabel('Last day').fill('2027-12-20');
    await expectUsable(page);
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('The last day cannot be before the first.').waitFor();
    await page.getByLabel('Last day').fill('2027-12-30');
    await page.getByRole('button', { name: 'Save' }).click();
    await page
      .getByRole('dialog')
      .getByRole('row', { name: /Mira Lund/ })
      .waitFor();
    await expectUsable(page);
    const before = await company.left(short);
    await page.getByRole('button', { name: 'Book', exact: true }).click();
    await page.getByRole('button', { name: 'Book open days' }).waitFor();
    expect(await company.left(short)).toBe(before - 4);
    await expectUsable(page);

    const phone = await visit({ as: 'hr', path: new URL(page.url()).pathname, ...onPhone });
    await phone.getByText('Mira Lund').waitFor();
    await expectUsable(phone);
    await phone.getByRole('button', { name: 'Açık günleri yaz' }).click();
    await phone.getByText('İzin yazılacak çalışma günü yok.').waitFor();
    await expectUsable(phone);

    await page.getByRole('button', { name: 'Take back' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Take back' }).click();
    await page.getByRole('button', { name: 'Delete' }).waitFor();
    expect(await company.left(short)).toBe(before);
  });

  it('shows a manager the warnings and their tasks', async () => {
    const request = await company.submit(undefined, '2027-01-18', '2027-01-19', {}, 'employee');
    const manager = await app.employeeId(1002);
    ok(await company.post('hr', '/api/team-minimums', { name: 'Engineering', people: 7, manager }));
    await company.hire({ name: 'Noah Berg', hireDate: '2027-02-01', manager });

    const page = await visit({ as: 'manager', path: `/r/leave-requests/${request}` });
    await page.getByText('blocked for “Product launch”').waitFor();
    await page.goto('/inbox');
    await page.getByText('“Engineering” needs at least 7 present').first().waitFor();
    const task = page.getByRole('listitem').filter({ hasText: 'Plan the first week: Noah Berg' });
    await task.getByText('Due 31 Jan 2027').scrollIntoViewIfNeeded();
    await expectUsable(page);
    await expectUsable(await visit({ as: 'manager', path: '/inbox', ...onPhone }));
    await task.getByRole('button', { name: 'Done' }).click();
    await task.getByText('Now: Done').waitFor();
  });

  it('edits a checklist template', async () => {
    const [{ id }] = await app.sql(`SELECT id FROM checklist_template WHERE kind = 'joiner'`);
    const path = `/r/checklist-templates/${id}/edit`;
    await expectUsable(await visit({ as: 'hr', path, ...onPhone }));
    const page = await visit({ as: 'hr', path });
    await expectUsable(page);
    await page.getByLabel('Days').first().fill('-10');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('cell', { name: '-10' }).waitFor();
  });
});
