import { useApp } from '../support/app.js';
import {
  describeInBrowser,
  expectAccessible,
  expectNoOverflow,
  PHONE,
  settled,
  useBrowser,
} from '../support/browser.js';

const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });

describeInBrowser('the session in a browser', () => {
  const app = useApp();
  const visit = useBrowser(() => app.url);
  afterEach(() => app.clock.reset());

  /** A page whose clock the test can move, with the session settings that the meta gives changed as told. */
  async function visitWithClock(path: string, settings = {}) {
    const page = await visit({ as: 'hr', path: '/_keelson/health' });
    await page.context().clock.install();
    await page.context().route('**/_keelson/meta', async (route) => {
      const response = await route.fetch();
      const json = await response.json();
      Object.assign(json.modules?.session ?? {}, settings);
      await route.fulfill({ response, json });
    });
    await open(page, path);
    return page;
  }

  async function open(page, path: string) {
    await Promise.all([
      page.waitForResponse('**/_keelson/me').then((answer) => answer.finished()),
      page.goto(path),
    ]);
    await settled(page);
  }

  async function pass(page, seconds: number) {
    app.clock.advance({ seconds });
    await page.context().clock.fastForward(seconds * 1000);
  }

  it('signs a demo user in at the page that they asked for, and out of every tab', async () => {
    const page = await visit({ path: '/account', viewport: PHONE });
    await page.getByText('Approves the leave of their team.').waitFor();
    await expectAccessible(page);
    await expectNoOverflow(page);
    await button(page, / clerk /).click();
    await page.getByRole('heading', { name: 'Sessions and tokens' }).waitFor();

    const other = await page.context().newPage();
    await open(other, '/');
    await button(page, /^Account/).click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    for (const tab of [page, other]) await tab.getByText('You are signed out.').waitFor();
    expect((await page.request.get('/_keelson/me')).status()).toBe(401);
  });

  it('makes a token, shows it once, and revokes it; and ends another session', async () => {
    const elsewhere = await app.as('sales');
    const page = await visit({ as: 'sales', path: '/account' });
    await button(page, 'New token').click();
    await page.getByLabel('Name').fill('Nightly export');
    await button(page, 'Create token').click();
    const authorization = `Bearer ${await page.getByLabel('Your new token').inputValue()}`;
    const statusWithToken = async () =>
      (await fetch(`${app.url}/_keelson/me`, { headers: { authorization } })).status;
    expect(await statusWithToken()).toBe(200);
    await page.keyboard.press('Escape');
    await page.getByRole('cell', { name: 'Nightly export' }).waitFor();
    await expectAccessible(page);

    await button(page, 'Revoke').click();
    await button(page.getByRole('dialog'), 'Revoke').click();
    await page.getByText('You have no tokens').waitFor();
    expect(await statusWithToken()).toBe(401);

    await button(page, 'End session').click();
    await page.getByText('The session has ended').waitFor();
    await elsewhere.get('/_keelson/me').expect(401);
  });

  it('counts down in every tab, and one button keeps them all', async () => {
    const page = await visitWithClock('/', { warningSeconds: 600 });
    const other = await page.context().newPage();
    await open(other, '/account');
    await pass(page, 20 * 60);
    for (const tab of [page, other])
      await tab
        .getByRole('alertdialog')
        .getByText(/signed out in \d+ seconds/)
        .waitFor();
    await expectAccessible(page);

    await button(page, 'Stay signed in').click();
    for (const tab of [page, other]) await tab.getByRole('alertdialog').waitFor({ state: 'detached' });
    expect((await (await page.request.get('/_keelson/me')).json()).session.endsIn).toBeGreaterThan(25 * 60);
  });

  it('reports input to the server', async () => {
    const page = await visitWithClock('/');
    await pass(page, 20 * 60);
    const [answer] = await Promise.all([page.waitForResponse('**/keepalive'), page.keyboard.press('Tab')]);
    expect((await answer.json()).session.endsIn).toBeGreaterThan(25 * 60);
  });

  it('clears the screen at the timeout, and brings the typing back after signing in', async () => {
    const page = await visitWithClock(`/r/employees/${await app.employeeId(1020)}/edit`);
    await Promise.all([
      page.waitForResponse('**/keepalive'),
      page.getByLabel('Job title').fill('Half typed'),
    ]);
    // Input that has not been reported yet would rightly keep the session.
    await open(page, page.url());
    await pass(page, 30 * 60);
    await page.getByText('Your session timed out.').waitFor();
    expect(await page.getByLabel('Job title').count()).toBe(0);

    await button(page, / hr /).click();
    await page.getByText('What you typed earlier is back').waitFor();
    expect(await page.getByLabel('Job title').inputValue()).toBe('Half typed');
  });

  it.each([
    [{ logoutUrl: '/_keelson/health?out', loginUrl: '/_keelson/health?in' }, '/_keelson/health?out'],
    [{ loginUrl: '/_keelson/health' }, '/_keelson/health?return_to=%2Faccount'],
  ])('with %j, leaves for %s at the timeout', async (settings, address) => {
    const page = await visitWithClock('/account', settings);
    await pass(page, 30 * 60);
    await page.waitForURL(app.url + address);
  });

  it('offers a reload when another build answers, and leaves the moment to the user', async () => {
    const page = await visit({ as: 'hr', path: `/r/employees/${await app.employeeId(1021)}/edit` });
    await settled(page);
    expect(await page.getByText('A new version is available').count()).toBe(0);
    await page.route('**/keepalive', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, headers: { ...response.headers(), 'x-keelson-build': 'next' } });
    });
    await page.getByLabel('Job title').fill('Still typing');
    await page.getByText('A new version is available').waitFor();

    await page.unroute('**/keepalive');
    await button(page, 'Reload').click();
    await page.getByText('What you typed earlier is back').waitFor();
    expect(await page.getByLabel('Job title').inputValue()).toBe('Still typing');
  });
});
