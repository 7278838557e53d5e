// Copies code into the docs: a block after `<!-- from path -->` or `<!-- from path#region -->` holds that code.
// A line that ends in `// Added in step 9.` is left out, since the tutorial adds it later.
// With --check it changes nothing, and fails if a block is out of date.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { root } from './set-up.js';

const BLOCK = /(<!-- from (\S+?)(?:#(\S+))? -->\n+```\w*\n).*?^```$/gms;

function codeOf(file, region) {
  const source = readFileSync(join(root, file), 'utf8')
    .replace(/^.* \/\/ Added in step \d+\.\n/gm, '')
    .replace(/\n{3,}/g, '\n\n');
  if (!region) return source.replace(/^ *\/\/ #(end)?region.*\n/gm, '');
  const [, code] = new RegExp(`^// #region ${region}\\n(.*?)^// #endregion`, 'ms').exec(source) ?? [];
  if (code === undefined) throw new Error(`${file} has no "// #region ${region}".`);
  return code;
}

const pages = readdirSync(root)
  .concat(readdirSync(join(root, 'docs'), { recursive: true }).map((name) => `docs/${name}`))
  .filter((name) => name.endsWith('.md'));

for (const page of pages) {
  const text = readFileSync(join(root, page), 'utf8');
  const filled = text.replace(BLOCK, (_, opening, file, region) => `${opening}${codeOf(file, region)}\`\`\``);
  // Without the lines that were left out, a list may fit on one line.
  const fresh =
    filled === text
      ? text
      : await format(filled, { ...(await resolveConfig(join(root, page))), filepath: page });
  if (fresh === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`${page} quotes code that has changed. Run "npm run docs".`);
    process.exitCode = 1;
  } else writeFileSync(join(root, page), fresh);
}
