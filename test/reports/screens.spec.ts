import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { Company } from '../leave/company.js';
import { useApp } from '../support/app.js';
import {
  describeInBrowser,
  expectAccessible,
  expectNoOverflow,
  PHONE,
  settled,
  useBrowser,
} from '../support/browser.js';

describeInBrowser('the home page and the reports', () => {
  const app = useApp();
  const visit = useBrowser(() => app.url);
  beforeAll(() => new Company(app).goTo('2026-12-28'));

  const card = (page: Page, name: string) =>
    page.locator('section').filter({ has: page.getByRole('heading', { name, exact: true }) });
  const hasChartCode = (page: Page) =>
    page.evaluate(() =>
      performance.getEntriesByType('resource').some(({ name }) => /\/drawing-.*\.js$/.test(name)),
    );

  it('shows HR what is coming, and leads from a chart to a record', async () => {
    const page = await visit({ as: 'hr' });
    await card(page, 'Starters').getByRole('link', { name: 'Idris Bello' }).waitFor();
    await card(page, 'Leavers').getByRole('link', { name: 'Rafael Souza' }).waitFor();
    await card(page, 'Probation ends').getByRole('link', { name: 'Sofia Conti' }).waitFor();
    await card(page, 'Days about to expire').getByRole('button', { name: 'Show more' }).click();
    await card(page, 'Days about to expire').getByRole('listitem').nth(5).waitFor();
    await settled(page);
    await expectAccessible(page);
    expect(await hasChartCode(page)).toBe(false);

    await page.getByRole('navigation').getByRole('link', { name: 'Reports' }).click();
    await page.getByRole('img', { name: /^Chart of Headcount/ }).waitFor();
    expect(await hasChartCode(page)).toBe(true);
    await page.getByText('their first and last day included').waitFor();
    await page.getByLabel('Group by').selectOption('department');
    await page.getByLabel('Office').selectOption({ label: 'Berlin' });
    await page.getByRole('button', { name: 'Headcount, Finance: 3' }).waitFor();
    await expectAccessible(page);

    await page.getByRole('button', { name: 'Export' }).click();
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: 'CSV file' }).click(),
    ]);
    expect(readFileSync(await file.path(), 'utf8')).toContain('Finance,3');

    await page.locator('rect', { hasText: 'Finance, Headcount: 3' }).click();
    await page.getByRole('dialog').getByRole('link', { name: 'Minh Pham' }).click();
    await page.getByRole('heading', { name: 'Minh Pham' }).waitFor();
  });

  it('says what is wrong with a period, and lets it be corrected', async () => {
    const page = await visit({ as: 'hr', path: '/reports?tab=turnover&from=2026-12-01&on=2026-06-30' });
    await page.getByText('The first day cannot be after the last.').waitFor();
    await page.getByLabel('From').fill('2026-01-01');
    await page.getByRole('button', { name: 'Leavers, Overall: 1' }).first().waitFor();
  });

  it('works for a manager and for sales at 360 px, in the dark and in Turkish', async () => {
    const look = { viewport: PHONE, colorScheme: 'dark', locale: 'tr-TR' } as const;
    const check = async (page: Page) => {
      await settled(page);
      await expectNoOverflow(page);
      await expectAccessible(page);
    };
    const manager = await visit({ as: 'manager', path: '/reports?tab=sickness', ...look });
    await manager.getByRole('img', { name: /^Grafik: Devamsızlık oranı/ }).waitFor();
    await check(manager);
    await manager
      .getByRole('button', { name: /^Hastalık günleri, Genel/ })
      .first()
      .click();
    await manager.getByRole('dialog').getByRole('link').first().waitFor();
    await check(manager);

    const sales = await visit({ as: 'sales', ...look });
    await card(sales, 'Zamanı gelen görevler').getByRole('listitem').first().waitFor();
    await card(sales, 'Açık fırsatlar').getByRole('link', { name: 'Teklif' }).waitFor();
    expect(await card(sales, 'Eksik sağlık raporları').count()).toBe(0);
    await check(sales);
    await sales.getByRole('link', { name: 'Aylara göre gör' }).click();
    await sales.getByRole('img', { name: /^Grafik: Aday/ }).waitFor();
    await check(sales);
  });
});
