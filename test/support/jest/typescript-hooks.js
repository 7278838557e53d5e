// Module hooks that let Node itself run the TypeScript sources.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transformFileSync } from '@swc/core';
import { swc } from './swc.js';

const found = (url) => ({ url: url.href, shortCircuit: true });

export function resolve(specifier, context, next) {
  if (!context.parentURL?.endsWith('.ts')) return next(specifier, context);
  if (specifier === '@jest/globals') return found(new URL('mocks.js', import.meta.url));
  const [, lib] = /^keelson\/([a-z-]+)$/.exec(specifier) ?? [];
  if (lib) return found(new URL(`../../../libs/${lib}/src/index.ts`, import.meta.url));
  const source = specifier.startsWith('.') && new URL(specifier.replace(/\.js$/, '.ts'), context.parentURL);
  return source && existsSync(source) ? found(source) : next(specifier, context);
}

export function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url, context);
  const options = { ...swc, sourceMaps: 'inline', inlineSourcesContent: false };
  return {
    format: 'module',
    source: transformFileSync(fileURLToPath(url), options).code,
    shortCircuit: true,
  };
}
