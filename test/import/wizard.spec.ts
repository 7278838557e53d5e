import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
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
    await page.getByText('You skipped it in an earlier file.').waitFor();
    await choose(page, 'Office', 'Berlin');
    await press(page, 'Review');
    await page.getByText('These columns are skipped: Fax.').waitFor();
  });

  test('maps unknown values, leaves a link open, pages the rows, and goes back a step at a time', async () => {
    const rows = Array.from({ length: 130 }, (_, at) => `Y${at},Person ${at},Berlin City,2020-01-06,Y0`);
    rows[0] = 'Y0,Head,Berlin City,2020-01-06,Nobody Known';
    const page = await visit({ as: 'admin', path: '/import/employees' });
    await give(page, csv('Staff number,Name,Office,Hire date,Manager', ...rows));
    await press(page, 'Review');
    await choose(page, 'Office “Berlin City” (130 rows)', 'Berlin');
    await expectAccessible(page);
    await press(page, 'Apply these choices');
    await page.getByText('and 129 more that depend on them').waitFor();

    await page.goBack();
    await select(page, 'Import Manager as').waitFor();
    await page.goBack();
    await press(page, 'Go on with staff.xlsx');
    await press(page, 'Review');
    await page.getByLabel('Import these rows without the link').click();
    await page.getByRole('table', { name: 'Links left open' }).getByText('Nobody Known').waitFor();
    for (let first = 21; first <= 121; first += 20) {
      await press(page, 'Next');
      await page.getByText(new RegExp(`^${first}–\\d+ of 130`)).waitFor();
    }
    await page.getByRole('table', { name: 'Changes' }).getByText('Person 129').waitFor();
    await press(page, 'Import 130 rows');

    await page.getByRole('link', { name: 'Undo this import' }).click();
    await page.getByText('130 new records will be deleted.').waitFor();
    await expectAccessible(page);
    await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
    await page.getByText(/^Undone by/).waitFor();
    expect(await app.sql(`SELECT FROM employee WHERE staff_number LIKE 'Y%'`)).toEqual([]);
  });

  test('shows what an edited export changes and what follows, and asks about a conflict', async () => {
    const hr = await app.as('hr');
    const page = await visit({ as: 'hr', path: '/r/employees?columns=staffNumber,name,jobTitle,endDate' });
    await press(page, 'Export');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: 'CSV' }).click(),
    ]);
    const rows = parse<Record<string, string>>(readFileSync(await download.path()), {
      bom: true,
      columns: true,
    });
    const rowOf = (number: string) => rows.find((row) => row['Staff number'] === number);
    rowOf('1057')['Job title'] = 'From the file';
    rowOf('1058')['End date'] = `${new Date().getFullYear() - 1}-01-31`;
    const path = `/api/employees/${await app.employeeId(1057)}`;
    const { version } = (await hr.get(path)).body;
    await hr.patch(path).send({ version, jobTitle: 'From a colleague' }).expect(200);

    await page.getByRole('link', { name: 'Import', exact: true }).click();
    await give(page, stringify(rows, { header: true }));
    await press(page, 'Review');
    await page.getByRole('table', { name: 'Leave balances' }).waitFor();
    await page.getByLabel('Your file: From the file').check();
    await expectAccessible(page);
    await press(page, 'Apply these choices');
    const changes = page.getByRole('table', { name: 'Changes' });
    await changes.getByText(/From a colleague.*From the file/).waitFor();
    expect(await changes.locator('tbody tr').count()).toBe(2);
    await page.getByText(/^Unchanged \(\d+\)/).click();
    await page.getByText(`1–20 of ${rows.length - 2}`).waitFor();
    await page.setViewportSize(PHONE);
    await expectNoOverflow(page);
    await press(page, 'Import 2 rows');
    await page.getByText('Imported 2 rows').waitFor();
    expect((await hr.get(path)).body.jobTitle).toBe('From the file');
  });

  test('asks before a bulk change that moves a balance', async () => {
    const page = await visit({ as: 'hr', path: '/r/employees?filter[staffNumber][eq]=1056' });
    await page.getByRole('checkbox', { name: 'Select all that are shown' }).check();
    await press(page, /^Change$/);
    await choose(page, 'Field', 'End date');
    await page
      .getByRole('dialog')
      .locator('input[type=date]')
      .fill(`${new Date().getFullYear() - 1}-01-31`);
    const confirm = () => page.getByRole('dialog').getByRole('button', { name: 'Change' }).click();
    const leavers = () =>
      app.sql(`SELECT FROM employee WHERE staff_number = '1056' AND end_date IS NOT NULL`);
    await confirm();
    await page.getByRole('table', { name: 'Leave balances' }).waitFor();
    expect(await leavers()).toHaveLength(0);
    await confirm();
    await page.getByText('1 record changed').waitFor();
    expect(await leavers()).toHaveLength(1);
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
