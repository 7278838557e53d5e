// npm runs this when it packs the checkout or installs it from a git URL, in that case twice.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build, root } from './set-up.js';

// `npm ci --omit=dev` runs it too, with nothing to build with.
if (existsSync(join(root, 'node_modules/@typescript/native'))) await build();
