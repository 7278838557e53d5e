import { useApp } from '../support/app.js';
import { describeInBrowser, settled, useBrowser } from '../support/browser.js';

describeInBrowser('the shell, under a base path', () => {
  const app = useApp({ env: { KEELSON_BASE_PATH: '/people' } });
  const visit = useBrowser(() => `${app.url}/people`);

  const pickFromUserMenu = async (page, name) => {
    await page.getByRole('button', { name: /^(Account|Hesap):/ }).click();
    await page.getByRole('menuitem', { name }).click();
  };

  it('draws its first page with less than 300 KB of JavaScript', async () => {
    const page = await visit({ as: 'hr' });
    await settled(page);
    const sizes = await page.evaluate(() =>
      (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
        .filter(({ name }) => name.endsWith('.js'))
        .map(({ encodedBodySize }) => encodedBodySize),
    );
    expect(Math.min(...sizes)).toBeGreaterThan(0);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);
  });

  it('keeps links, calls and reloads below the base path', async () => {
    const page = await visit({ as: 'hr', path: '/r/employees' });
    await page.getByRole('link', { name: 'Elif Yılmaz' }).click();
    await page.waitForURL('**/r/employees/*');
    await page.reload();

    await page.getByRole('heading', { name: 'Elif Yılmaz' }).waitFor();
    expect(page.url()).toBe(`${app.url}/people/r/employees/${await app.employeeId(1001)}`);
    expect(await page.title()).toBe('Employee · Keelson');
  });

  it("switches the language of its own texts and the server's, and remembers it", async () => {
    const page = await visit({ as: 'clerk', path: '/r/employees' });
    await pickFromUserMenu(page, 'Türkçe');
    await page.getByRole('heading', { name: 'Çalışanlar' }).waitFor();
    await page.reload();

    await page.getByRole('button', { name: 'Dışa aktar' }).waitFor();
    expect(await page.locator('html').getAttribute('lang')).toBe('tr');
  });

  it('remembers the choice of dark', async () => {
    const page = await visit({ as: 'hr' });
    await pickFromUserMenu(page, 'Dark');
    await page.reload();
    await page.locator('html[data-mantine-color-scheme=dark]').waitFor();
  });

  it('says when the server cannot be reached, and recovers on request', async () => {
    const page = await visit({ as: 'hr' });
    await page.route('**/api/employees?*', (route) => route.abort(), { times: 1 });
    await page.getByRole('navigation').getByRole('link', { name: 'Employees' }).click();
    await page.getByText('The server cannot be reached').waitFor();

    await page.getByRole('button', { name: 'Try again' }).click();
    await page.getByRole('link', { name: 'Elif Yılmaz' }).waitFor();
  });

  it('folds the set-up lists away, unless one of them is open', async () => {
    const page = await visit({ as: 'hr' });
    const menu = page.getByRole('navigation');
    const fold = menu.getByRole('button', { name: 'Set-up' });
    await fold.waitFor();
    expect(await menu.getByRole('link', { name: 'Leave types' }).count()).toBe(0);

    await fold.click();
    await menu.getByRole('link', { name: 'Leave types' }).click();
    await page.reload();
    await menu.getByRole('link', { name: 'Offices' }).waitFor();
  });

  it('has nothing at the list of a resource that the user may not read', async () => {
    const page = await visit({ as: 'employee', path: '/r/cases' });
    await page.getByText('There is nothing here').waitFor();
  });

  it('opens a record by keyboard alone', async () => {
    const page = await visit({ as: 'employee', path: '/r/employees' });
    await settled(page);
    await page.keyboard.press('Tab');
    await page.getByRole('link', { name: 'Skip to the content' }).and(page.locator(':focus')).press('Enter');

    const link = page.getByRole('link', { name: 'Elif Yılmaz' }).and(page.locator(':focus'));
    for (let presses = 0; presses < 25 && !(await link.count()); presses++) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Elif Yılmaz' }).waitFor();
  });
});
