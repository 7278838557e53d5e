import { useApp } from '../support/app.js';
import {
  describeInBrowser,
  DESKTOP,
  expectAccessible,
  expectNoOverflow,
  PHONE,
  settled,
  useBrowser,
} from '../support/browser.js';

const USERS = ['employee', 'manager', 'hr', 'sales-lead', 'admin', 'privacy'];

describeInBrowser('every page of the menu', () => {
  const app = useApp();
  const visit = useBrowser(() => app.url);

  /** Each page once, under the last user who has it, since the later ones see more on it. */
  async function pagesByUser() {
    const owners = new Map<string, string>();
    for (const user of USERS) {
      const { body } = await (await app.as(user)).get('/_keelson/meta');
      for (const { path } of body.menu) owners.set(path, user);
    }
    return USERS.map((user) => ({
      user,
      paths: ['/', ...[...owners.keys()].filter((path) => owners.get(path) === user)],
    }));
  }

  it.each([
    ['on a desktop, light, in English', { viewport: DESKTOP, colorScheme: 'light', locale: 'en-GB' }],
    ['at 360 px, dark, in Turkish', { viewport: PHONE, colorScheme: 'dark', locale: 'tr-TR' }],
  ] as const)(
    'loads, fits and passes axe %s',
    async (_name, options) => {
      for (const { user, paths } of await pagesByUser()) {
        const page = await visit({ as: user, ...options });
        await page.request.post('/_keelson/reason', {
          data: { screen: 'cases', reason: 'Checking the page' },
        });
        const failures = [];
        page.on('response', (response) => response.status() >= 400 && failures.push(response.url()));
        await settled(page);

        for (const path of paths) {
          await page.evaluate((to) => {
            history.pushState(null, '', to);
            dispatchEvent(new PopStateEvent('popstate'));
          }, path);
          await settled(page);
          await expectNoOverflow(page);
          await expectAccessible(page);
        }
        expect(failures).toEqual([]);
        await page.close();
      }
    },
    600_000,
  );
});
