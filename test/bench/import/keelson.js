import { Migrator } from 'keelson/database';
import { createApp } from '../../../dist/apps/server/src/create-app.js';
import { Demo } from '../../../dist/apps/server/src/demo/demo.js';
import { readSettings } from '../../../dist/apps/server/src/settings.js';

export { memory } from './memory.js';

export const KEELSON_SECRET = 'a secret for benchmarks, and nothing else';

async function listen(app) {
  await app.listen(0, '127.0.0.1');
  return app.getUrl();
}

/** Loads the demo company into an empty database, and answers a bearer token for each of the users. */
export async function prepare(url, users) {
  const app = await createApp(
    readSettings({ DATABASE_URL: url, KEELSON_SECRET, KEELSON_LOG_LEVEL: 'error' }, 'web'),
  );
  await app.get(Migrator).migrate();
  const address = await listen(app);
  await app.get(Demo).load();
  const post = (path, body, cookie = '') =>
    fetch(`${address}/_keelson/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', cookie },
      body: JSON.stringify(body),
    });
  const tokens = {};
  for (const user of users) {
    const cookie = (await post('dev/sign-in', { user })).headers
      .getSetCookie()
      .map((each) => each.split(';')[0]);
    tokens[user] = (await (await post('tokens', { name: 'benchmark' }, cookie.join('; '))).json()).token;
  }
  await app.close();
  return tokens;
}

export function productionSettings(url, role) {
  const settings = {
    NODE_ENV: 'production',
    KEELSON_AUTH: 'bearer',
    KEELSON_RATE_LIMIT: 'off',
    KEELSON_LOG_LEVEL: 'error',
    DATABASE_URL: url,
    KEELSON_SECRET,
  };
  return readSettings(settings, role);
}

/** Serves the reference app with its production settings, and answers its address. */
export async function start(url) {
  return listen(await createApp(productionSettings(url, 'web')));
}
