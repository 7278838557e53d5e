import { readFileSync } from 'node:fs';
import { useApp } from '../support/app.js';
import {
  describeInBrowser,
  expectAccessible,
  expectNoOverflow,
  PHONE,
  settled,
  useBrowser,
} from '../support/browser.js';

describeInBrowser('self-service and the payroll hand-over', () => {
  const app = useApp();
  const visit = useBrowser(() => app.url);
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  const darkTurkishPhone = { viewport: PHONE, colorScheme: 'dark', locale: 'tr-TR' } as const;

  async function expectUsable(page) {
    await settled(page);
    await expectAccessible(page);
    await expectNoOverflow(page);
  }

  it('lets a person change their phone at once, and ask for a new IBAN', async () => {
    const page = await visit({ as: 'employee', path: '/profile' });
    await button(page, 'Reveal Salary').click();
    await page.getByText('€4,170.00').waitFor();
    expect(await page.getByText('Notes').count()).toBe(0);

    await page.getByRole('link', { name: 'Change my details' }).click();
    await page.getByLabel('Phone').fill('+49 30 23125999');
    await button(page, 'Reveal IBAN').click();
    await page.getByText('Reveal it to change it').waitFor({ state: 'detached' });
    await page.getByRole('textbox', { name: 'IBAN' }).fill('DE89370400440532013000');
    expect(await page.getByText('A change needs approval.').count()).toBe(2);
    expect(await page.getByLabel('Job title').count()).toBe(0);
    await expectUsable(page);
    await button(page, 'Save').click();

    await page.getByRole('link', { name: /IBAN: •••• \d{4} → •••• 3000/ }).waitFor();
    await page.getByText('+49 30 23125999').waitFor();
    await expectUsable(page);
    await expectUsable(await visit({ as: 'employee', path: '/profile', ...darkTurkishPhone }));
  });

  it('lets a manager propose a raise, which HR finds in the inbox', async () => {
    const path = `/r/employees/${await app.employeeId(1012)}`;
    const page = await visit({ as: 'manager', path, ...darkTurkishPhone });
    await button(page, 'Zam ya da unvan öner').click();
    await button(page, 'İK’ya gönder').click();
    await page.getByText('En az bir yeni değer girin.').waitFor();
    await page.locator('input[name=salary]').fill('6.500');
    await expectUsable(page);
    await button(page, 'İK’ya gönder').click();
    await page.getByText('İK’ya gönderildi').waitFor();

    const hr = await visit({ as: 'hr', path: '/inbox' });
    await hr
      .getByRole('listitem')
      .filter({ hasText: 'Jonas Keller' })
      .filter({ hasText: 'Maaş' })
      .getByRole('link')
      .first()
      .click();
    await button(hr, 'Reveal New salary').click();
    await hr.getByText('€6,500.00').waitFor();
    await expectUsable(hr);
  });

  it('lets HR check a month, close it and download its file', async () => {
    const page = await visit({ as: 'hr', path: '/payroll' });
    await page.getByRole('table', { name: 'Corrections' }).getByText('Julian Seidel').waitFor();
    await expectUsable(page);
    await expectUsable(await visit({ as: 'hr', path: '/payroll', ...darkTurkishPhone }));

    await button(page, 'Close month').click();
    await button(page.getByRole('dialog'), 'Close month').click();
    await button(page, 'Reopen').waitFor();
    await button(page, 'Export').click();
    const download = page.waitForEvent('download');
    await page.getByRole('menuitem', { name: 'CSV file' }).click();
    expect(readFileSync(await (await download).path(), 'utf8')).toMatch(
      /Julian Seidel,Terms,Yes,No,.*9150.00 EUR/i,
    );
    await page.getByText('The file has been downloaded.').waitFor();
    expect(await button(page, 'Reopen').count()).toBe(0);
    await expectUsable(page);
  });
});
