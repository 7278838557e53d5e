import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../support/processes.js';

export const INSTALL_MS = 900_000;

const { name, version, exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** `npm run test:package` packs it first. */
export const tarball = join(root, `${name}-${version}.tgz`);

/** What a server can import. `keelson/browser` is for a bundler. */
export const subpaths = Object.keys(exports)
  .filter((path) => !['./package.json', './browser'].includes(path))
  .map((path) => `keelson${path.slice(1)}`);

/** Returns what the command printed, which is also the message if it fails. */
export async function run(cwd: string, program: string, ...args: string[]) {
  const env = {
    ...process.env,
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    npm_config_prefer_offline: 'true',
  };
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

export function edit(file: string, change: (text: string) => string): void {
  writeFileSync(file, change(readFileSync(file, 'utf8')));
}
