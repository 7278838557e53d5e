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
});
