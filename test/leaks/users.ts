import type { LeakCheckUser } from 'keelson/testing';
import type { TestApp } from '../support/app.js';

export const browserUser = (app: TestApp, name: string, ...revealsAt: string[]): LeakCheckUser => ({
  name,
  revealsAt,
  async signIn() {
    const response = await fetch(`${app.url}/_keelson/dev/sign-in`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ user: name }),
    });
    return {
      cookie: response.headers
        .getSetCookie()
        .map((cookie) => cookie.split(';')[0])
        .join('; '),
    };
  },
});

export const bearerUser = (app: TestApp, name: string, kind = 'personal'): LeakCheckUser => ({
  name: `${name} with a token of kind ${kind}`,
  async signIn() {
    const { body } = await (await app.as(name)).post('/_keelson/tokens').send({ name: 'leak check', kind });
    return { authorization: `Bearer ${body.token}` };
  },
});
