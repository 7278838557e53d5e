// Runs before anything is installed, so it imports only from Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const installing = {
  message: 'Installing dependencies',
  inputs: ['package-lock.json'],
  stamp: 'node_modules/.keelson-installed',
  // Without --ignore-scripts, `prepare` would build a first time here.
  npm: 'ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error',
};

const building = {
  message: 'Building',
  inputs: [
    'package.json',
    'package-lock.json',
    'tsconfig.json',
    'vite.config.ts',
    'scripts/commonjs.js',
    'apps',
    'libs',
    'migrations',
  ],
  stamp: 'dist/.keelson-built',
  npm: 'run --silent build',
};

// Only an app that installs the package needs this, so `npm start` does not wait for it.
const packaging = {
  message: 'Building keelson/browser',
  inputs: [...building.inputs, 'tsconfig.browser.json', 'scripts'],
  stamp: 'dist/.keelson-packaged',
  npm: 'run --silent build:browser',
};

/** Installs and builds, each only if its inputs have changed. `beforeChange` runs before either. */
export async function setUp(beforeChange) {
  await runIfChanged(installing, beforeChange);
  await runIfChanged(building, beforeChange);
}

/** Builds all that the package ships. */
export async function build() {
  await runIfChanged(building);
  await runIfChanged(packaging);
}

async function runIfChanged({ message, inputs, stamp, npm }, beforeChange) {
  const file = join(root, stamp);
  const fingerprint = fingerprintOf(inputs);
  if (existsSync(file) && readFileSync(file, 'utf8') === fingerprint) return;
  await beforeChange?.();
  // Standard output is left to `npm pack`, whose callers read the tarball's name from it.
  console.error(`${message}…`);
  rmSync(file, { force: true });
  const { status } = spawnSync(`npm ${npm}`, { cwd: root, shell: true, stdio: ['inherit', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(file, fingerprint);
}

function fingerprintOf(inputs) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest('hex');
}

function filesIn(path) {
  if (!statSync(join(root, path)).isDirectory()) return path.endsWith('.spec.ts') ? [] : [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}
