import type { Page } from 'playwright-core';
import { Company } from '../leave/company.js';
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

describeInBrowser('fields that admins add', () => {
  const app = useApp();
  const visit = useBrowser(() => app.url);
  const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

  async function expectUsable(page: Page) {
    await settled(page);
    await expectAccessible(page);
    await expectNoOverflow(page);
  }

  it('adds a field from a column in the import wizard, which then shows in the record and its form', async () => {
    const page = await visit({ as: 'admin', path: '/r/employees' });
    await page.getByRole('link', { name: 'Import' }).click();
    const file =
      'Staff number,Name,Office,Hire date,Contract type\nW1,Wanda Wizard,Berlin,2030-01-01,Permanent\n';
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'staff.csv', mimeType: 'text/csv', buffer: Buffer.from(file) });
    await button(page, 'Add as a new field: Contract type').click();
    const dialog = page.getByRole('dialog');
    expect(await dialog.getByLabel('Name in the API').inputValue()).toBe('contractType');
    await choose(page, 'Type', 'Choice');
    await button(page, 'Save').click();
    await dialog.getByText('This is required.').waitFor();
    for (const choice of ['Permanent', 'Fixed term']) {
      await dialog.getByLabel('Choices').first().fill(choice);
      await page.keyboard.press('Enter');
    }
    await expectUsable(page);
    await button(page, 'Save').click();
    await button(page, 'Review').click();
    await page.getByRole('button', { name: /^Import 1/ }).click();
    await page.getByRole('link', { name: 'Undo this import' }).waitFor();

    const id = await app.employeeId('W1');
    const form = await visit({ as: 'hr', path: `/r/employees/${id}/edit`, viewport: PHONE });
    await choose(form, 'Contract type', 'Fixed term');
    await expectUsable(form);
    await button(form, 'Save').click();
    await form.getByRole('tab', { name: 'Timeline' }).click();
    await form
      .getByText(/Permanent/)
      .first()
      .waitFor();
    await form
      .getByText(/Fixed term/)
      .first()
      .waitFor();
  });

  it('lets an admin add a masked field, which HR fills and reveals', async () => {
    const page = await visit({ as: 'admin', path: '/r/custom-fields/new' });
    await choose(page, 'Records', 'Employees');
    await page.getByLabel('Label').fill('Steuer-ID (Büro)');
    await choose(page, 'Type', 'Text');
    await choose(page, 'Mask', 'Last four characters shown');
    await choose(page, 'Who may reveal it', 'Whoever may reveal “IBAN”');
    await expectUsable(page);
    await button(page, 'Save').click();
    await page.getByText('steuerIdBuro').waitFor();

    const form = await visit({ as: 'hr', path: `/r/employees/${await new Company(app).hire()}/edit` });
    await form.getByLabel('Steuer-ID (Büro)').fill('12345678901');
    await button(form, 'Save').click();
    await form.getByText('•••• 8901').first().waitFor();
    await form.getByRole('button', { name: /Steuer-ID/ }).click();
    await form.getByText('12345678901').waitFor();
    await page.getByRole('link', { name: 'Custom fields' }).first().click();
    await settled(page);
  });
});
