import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const folder = fileURLToPath(new URL('../../../.cache/bench-peers/', import.meta.url));

/** Installs what Keelson is compared with, by exact version. These are not dependencies of the package. */
export function installPeers(peers) {
  const missing = Object.entries(peers).filter(([name, version]) => installedVersion(name) !== version);
  if (missing.length === 0) return;

  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, 'package.json')))
    writeFileSync(join(folder, 'package.json'), '{"private":true}\n');
  const flags = ['--save-exact', '--ignore-scripts', '--no-audit', '--no-fund'];
  const specs = missing.map(([name, version]) => `${name}@${version}`);
  execFileSync('npm', ['install', '--prefix', folder, ...flags, ...specs], { stdio: ['ignore', 2, 2] });
}

/** Loads a package that the benchmark named in its `peers`. */
export const requirePeer = createRequire(join(folder, 'package.json'));

function installedVersion(name) {
  const manifest = join(folder, 'node_modules', name, 'package.json');
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')).version : undefined;
}
