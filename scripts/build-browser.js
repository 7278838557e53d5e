// Compiles the browser runtime into dist/browser, which the package exports as `keelson/browser` for an app's own Vite build.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listMessages } from './list-messages.js';
import { root } from './set-up.js';

const source = 'libs/ui/browser';
const out = join(root, 'dist/browser');
const writeJson = (file, value) => writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);

rmSync(out, { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/@typescript/native/bin/tsc', '-p', 'tsconfig.browser.json'], {
  cwd: root,
  stdio: 'inherit',
});
cpSync(join(root, source), join(out, source), { recursive: true, filter: (path) => !/\.tsx?$/.test(path) });

// The root's `imports` lead to the sources, which are not shipped.
writeJson(join(out, 'package.json'), {
  type: 'module',
  sideEffects: ['*.css'],
  imports: { '#ui': `./${source}/index.js`, '#api/*': './libs/*/src/api.js' },
});
writeJson(join(root, 'dist/messages.en.json'), await listMessages());
