import { readFileSync } from 'node:fs';
import { readSheet } from 'keelson/import';
import type { Page } from 'playwright-core';
import { useApp } from '../support/app.js';
import {
  describeInBrowser,
  expectAccessible,
  expectNoOverflow,
  PHONE,
  useBrowser,
} from '../support/browser.js';
import { csv } from './uploads.js';
import { xlsxParts, zip } from './workbooks.js';

const give = (page: Page, file: string | Buffer) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'staff.xlsx', mimeType: 'text/plain', buffer: Buffer.from(file) });
const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).click();
const select = (page: Page, name: string) => page.getByRole('combobox', { name });

async function choose(page: Page, name: string, option: string | RegExp) {
  await select(page, name).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

describeInBrowser('the import wizard', () => {
  const app = useApp();
  const visit = useBrowser(() => app.url);

  test('takes a messy workbook from mapping to result, and remembers the mapping', async () => {
    const rows = [
      ['Staff list'],
      ['Staff number', 'Surname', 'First name', 'Started', 'Salary', 'Fax'],
      ['Z1', 'Kaya', 'Elif', '04/03/2020', 4321, '1'],
      ['Z2', 'Weber', 'Jonas', 'soon', 1234, '2'],
    ];
    const file = zip(
      xlsxParts([
        { name: 'Read me', rows: [['Notes first']] },
        { name: 'Staff', rows },
      ]),
    );
    const page = await visit({ as: 'admin', path: '/r/employees', locale: 'en-US' });
    await page.getByRole('link', { name: 'Import' }).click();
    await give(page, file);

    await choose(page, 'Import Surname as', 'Name');
    await choose(page, 'Import First name as', 'Name');
    await page.getByText('Reverse the order').first().click();
    await choose(page, 'Import Started as', 'Hire date');
    expect(await page.getByRole('button', { name: 'Review' }).isDisabled()).toBe(true);
    await press(page, 'Skip the rest');
    await choose(page, 'Office', 'Berlin');
    await expectAccessible(page);
    await press(page, 'Review');

    await page.getByText('Dates were read month first').waitFor();
    await choose(page, 'Read 04/03/2020 as', '4 March 2020');
    await page.getByText('Dates were read day first').waitFor();
    expect(await page.content()).not.toMatch(/4,?321/);
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Import 1 row' }).dblclick();

    await page.getByText('Imported 1 row').waitFor();
    expect(await app.sql(`SELECT name, hire_date FROM employee WHERE staff_number LIKE 'Z_'`)).toEqual([
      { name: 'Elif Kaya', hire_date: '2020-03-04' },
    ]);
    const [report] = await Promise.all([page.waitForEvent('download'), press(page, 'Download these rows')]);
    expect(
      (await readSheet(readFileSync(await report.path()))).rows.flatMap((row) => row.slice(0, 1)),
    ).toEqual(['Staff number', 'Z2']);

    await press(page, 'Import another file');
    await give(page, file);
    await page.getByText('Joined: First name + Surname.').first().waitFor();
    expect(await select(page, 'Import Fax as').inputValue()).toBe('Skip this column');
  });

  test('says why a file cannot be read and takes another, on a phone in the dark', async () => {
    const page = await visit({
      as: 'admin',
      path: '/import/companies',
      viewport: PHONE,
      colorScheme: 'dark',
    });
    await give(page, '%PDF-1.7');
    await page.getByText('This file is not a workbook').waitFor();
    await expectAccessible(page);

    await give(page, csv('name,headcount', 'Alder,1', 'Birch,many'));
    await page.getByLabel('Import nothing unless every row is valid').check();
    await expectNoOverflow(page);
    await press(page, 'Review');
    await page.getByText('1 row without errors held back').waitFor();
    expect(await page.getByRole('button', { name: 'Nothing to import' }).isDisabled()).toBe(true);
    await expectNoOverflow(page);
    await expectAccessible(page);
  });
});
