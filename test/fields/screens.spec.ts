import type { Page, Route } from 'playwright-core';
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

describeInBrowser('fields in the generated screens', () => {
  const app = useApp();
  const visit = useBrowser(() => app.url);
  const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

  async function expectUsable(page: Page) {
    await settled(page);
    await expectAccessible(page);
    await expectNoOverflow(page);
  }

  it("edits a deal's lines as a table, and shows each error in its row", async () => {
    const page = await visit({ as: 'sales', path: '/r/deals/new' });
    const row = (number: number) => page.getByRole('group', { name: `Lines, row ${number}` });
    await page.getByLabel('Title').fill('Three lines');
    await choose(page, 'Company', 'Eisvogel Logistik GmbH');
    for (const [description, price] of [
      ['Dropped', '1'],
      ['Licence', '100'],
      ['Training', ''],
    ]) {
      await button(page, 'Add a row').click();
      await page.keyboard.type(description);
      await page.getByRole('textbox', { name: 'Unit price' }).last().fill(price);
    }
    await button(page, 'Save').click();
    await row(3).getByText('This is required.').waitFor();
    await expectUsable(page);
    await button(page, 'Remove row 1').click();
    await row(2).getByText('This is required.').waitFor();
    await row(2).getByRole('textbox', { name: 'Unit price' }).fill('20.50');
    await row(2).getByLabel('Quantity').fill('2');
    await button(page, 'Move row 2 up').click();
    await button(page, 'Save').click();

    await page.getByRole('table', { name: 'Lines' }).waitFor();
    expect(await page.locator('tbody tr').allInnerTexts()).toEqual([
      'Training\t2\t€20.50',
      'Licence\t1\t€100.00',
    ]);
    await page.getByText('€141.00').first().waitFor();
    await expectUsable(page);
    await page.getByRole('tab', { name: 'Timeline' }).click();
    await page.getByText('Lines 1: Description').waitFor();
    await expectUsable(page);
  });

  it('edits lines on a phone, in Turkish and in the dark', async () => {
    const [{ id }] = await app.sql(`SELECT id FROM deal WHERE title = 'Time tracking for 12 shops'`);
    const page = await visit({
      as: 'sales',
      path: `/r/deals/${id}/edit`,
      viewport: PHONE,
      locale: 'tr-TR',
      colorScheme: 'dark',
    });
    await page.getByRole('group', { name: 'Kalemler, 2. satır' }).getByLabel('Miktar').fill('3,5');
    await expectUsable(page);
    await button(page, 'Kaydet').click();
    await page.getByText('15.600,00').first().waitFor();
    await expectUsable(page);
  });

  it('picks and creates tags in a form, filters by them, and adds one to a selection', async () => {
    const page = await visit({ as: 'sales', path: '/r/companies/new' });
    const pick = async (label: string, typed: string, option = typed) => {
      await page.getByRole('combobox', { name: label, exact: true }).fill(typed);
      await page.getByRole('option', { name: option, exact: true }).click();
    };
    await page.getByRole('textbox', { name: 'Name' }).fill('Tagged Ltd');
    await pick('Tags', 'key', 'Key account');
    await pick('Tags', 'Reseller', 'Create “Reseller”');
    await page.getByText('Reseller', { exact: true }).waitFor();
    await page.keyboard.press('Escape');
    await expectUsable(page);
    await button(page, 'Save').click();
    await page.getByRole('tab', { name: 'Timeline' }).click();
    await page.getByText('Reseller added').waitFor();

    await page.goto(`${app.url}/r/companies`);
    await page.getByLabel('Select Eisvogel Logistik GmbH').check();
    await button(page, 'Change').click();
    await choose(page, 'Field', 'Tags');
    await pick('Tags', 'Reseller');
    await page.getByRole('dialog').getByRole('heading').click();
    await expectUsable(page);
    await page.getByRole('dialog').getByRole('button', { name: 'Change' }).click();
    await page.getByText('Key account, Reseller, Trade fair 2026').waitFor();

    await button(page, 'Filter').click();
    await choose(page, 'Field', 'Tags');
    await page.getByLabel('Condition').selectOption('all');
    for (const tag of ['Reseller', 'Key account']) await pick('Value', tag);
    await page.getByRole('dialog').getByRole('heading').click();
    await button(page, 'Apply').click();
    await page.reload();
    await button(page, 'Tags has all of Reseller, Key account').waitFor();
    await expectUsable(page);
    expect(await page.locator('tbody a').allInnerTexts()).toEqual(['Eisvogel Logistik GmbH', 'Tagged Ltd']);
  });

  const pixel =
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
  const file = (name: string, buffer = Buffer.from('%PDF-1.4')) => ({
    name,
    mimeType: 'application/octet-stream',
    buffer,
  });

  it("uploads a form's files when it is saved, and names one that was refused", async () => {
    const page = await visit({ as: 'hr', path: `/r/employees/${await app.employeeId(1057)}/edit` });
    const picker = page.locator('input[type=file]');
    await picker.setInputFiles([
      file('Contract.pdf'),
      file('Dropped.pdf'),
      file('Fake.png'),
      file('Setup.exe'),
    ]);
    await page.getByText('Setup.exe is not one of these types').waitFor();
    await button(page, 'Delete Dropped.pdf').click();
    await expectUsable(page);
    await button(page, 'Save').click();
    await page.getByText('Fake.png: The name ends in .png').waitFor();
    const downloading = page.waitForEvent('download');
    await button(page, 'Download Contract.pdf').click();
    expect((await downloading).suggestedFilename()).toBe('Contract.pdf');

    const dataTransfer = await page.evaluateHandle((base64) => {
      const transfer = new DataTransfer();
      transfer.items.add(
        new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], '<b>Photo.png'),
      );
      return transfer;
    }, pixel);
    await page.getByText('Drop files here').dispatchEvent('drop', { dataTransfer });
    await page.getByLabel('Shared: <b>Photo.png').dispatchEvent('click');
    await page.getByRole('switch', { checked: true }).waitFor({ state: 'attached' });
    await expectUsable(page);
    await button(page, 'View <b>Photo.png').click();
    await page.waitForFunction(
      () => document.querySelector<HTMLImageElement>('[role=dialog] img')?.naturalWidth === 1,
    );
    await page.keyboard.press('Escape');
    await button(page, 'Delete Contract.pdf').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Delete', exact: true }).click();
    await button(page, 'Download Contract.pdf').waitFor({ state: 'detached' });
  });

  it("takes a certificate from a phone's camera, with progress", async () => {
    const { body } = await (
      await app.as('employee')
    )
      .post('/api/leave-requests')
      .send({ type: 'sick', startDate: '2027-01-06', endDate: '2027-01-06' });
    const phone = {
      viewport: PHONE,
      hasTouch: true,
      isMobile: true,
      locale: 'tr-TR',
      colorScheme: 'dark',
    } as const;
    const page = await visit({ as: 'employee', path: `/r/leave-requests/${body.id}`, ...phone });
    await button(page, 'Fotoğraf çek').scrollIntoViewIfNeeded();
    const held = new Promise<Route>((resolve) => void page.route('**/files/certificates', resolve));
    await page
      .locator('input[capture=environment]')
      .setInputFiles(file('image.jpg', Buffer.from('ffd8ffe0', 'hex')));
    await page.getByRole('progressbar', { name: 'Yükleniyor: image.jpg' }).waitFor({ state: 'attached' });
    await (await held).continue();
    await button(page, 'İndir: image.jpg').waitFor();
    await expectUsable(page);
  });
});
