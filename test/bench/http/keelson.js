import { spawn } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { freePort } from '../../support/cluster.js';
import { KEELSON_SECRET } from '../import/keelson.js';

/** Runs `keelson start` as in production: a log line for each request, the rate limit counting, the trail being sealed. */
export async function start(url) {
  const PORT = await freePort();
  const env = {
    ...process.env,
    PORT,
    DATABASE_URL: url,
    KEELSON_SECRET,
    KEELSON_AUTH: 'bearer',
    KEELSON_RATE_LIMIT: '1000000',
  };
  const main = fileURLToPath(new URL('../../../dist/apps/server/src/main.js', import.meta.url));
  const server = spawn(process.execPath, [main, 'start'], { env, stdio: ['ignore', 'ignore', 'inherit'] });
  process.once('exit', () => server.kill('SIGKILL'));

  const address = `http://127.0.0.1:${PORT}`;
  while (!(await fetch(`${address}/_keelson/ready`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error('Keelson did not start.');
    await setTimeout(100);
  }
  return address;
}
