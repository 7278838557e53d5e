import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hashOfCode } from './build.js';

function hashOf(script: string) {
  const root = mkdtempSync(join(tmpdir(), 'keelson-build-'));
  mkdirSync(join(root, 'web'));
  writeFileSync(join(root, 'web', 'main.js'), script);
  writeFileSync(join(root, 'server.log'), root);
  const hash = hashOfCode(root);
  rmSync(root, { recursive: true });
  return hash;
}

it('gives the same code the same id wherever it lies, and other code another', () => {
  expect(hashOf('a')).toBe(hashOf('a'));
  expect(hashOf('a')).not.toBe(hashOf('b'));
});
