import { compareTwins, drainQueue, type LeakCheckUser, sweepForMarkers } from 'keelson/testing';
import { useApp } from '../support/app.js';
import { requests } from './sweep-requests.js';

const app = useApp();
const REVEAL = 'POST /_keelson/reveal';

const browser = (name: string, ...revealsAt: string[]): LeakCheckUser => ({
  name,
  revealsAt,
  async signIn() {
    const response = await fetch(`${app.url}/_keelson/dev/sign-in`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ user: name }),
    });
    return { cookie: response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]).join('; ') };
  },
});

const bearer = (name: string, kind = 'personal'): LeakCheckUser => ({
  name: `${name} with a token of kind ${kind}`,
  async signIn() {
    const { body } = await (await app.as(name)).post('/_keelson/tokens').send({ name: 'leak check', kind });
    return { authorization: `Bearer ${body.token}` };
  },
});

it('gives the same answers whatever the hidden values are', async () => {
  const users = [browser('clerk'), browser('admin'), browser('manager'), bearer('clerk')];
  expect((await compareTwins(app.nest, { users })).compared).toBeGreaterThan(1000);
}, 400_000);

it('lets no marker out through any route, log line or table', async () => {
  const users = [
    ...['employee', 'manager', 'clerk', 'admin'].map((name) => browser(name)),
    bearer('clerk'),
    // These can reveal some values, and open routes that are closed to the others.
    browser('hr', REVEAL),
    browser('sales-lead', REVEAL),
    browser('privacy', 'GET /_keelson/privacy/:resource/:id/export'),
  ];
  const { calls } = await sweepForMarkers(app.nest, {
    users,
    requests: requests(app),
    afterCalls: () => drainQueue(app.nest),
    last: ['POST /_keelson/privacy/:resource/:id/erase'],
  });
  expect(calls).toBeGreaterThan(1000);
}, 400_000);
