import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Inject, Injectable } from '@nestjs/common';
import { OPERATIONS_OPTIONS, type OperationsSettings } from './operations.options.js';

/** Names the running build. Processes that run the same code have the same id, on any machine. */
@Injectable()
export class Build {
  readonly id: string;

  constructor(@Inject(OPERATIONS_OPTIONS) { buildId, buildDirectory }: OperationsSettings) {
    this.id =
      buildId ?? hashOfCode(buildDirectory ?? dirname(realpathSync(process.argv[1] ?? process.execPath)));
  }
}

export function hashOfCode(root: string): string {
  const hash = createHash('sha256');
  for (const file of codeIn(root).sort()) hash.update(`${relative(root, file)}\0`).update(readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}

function codeIn(directory: string): string[] {
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const path = join(directory, entry.name);
    if (entry.isDirectory())
      return entry.name === 'node_modules' || entry.name.startsWith('.') ? [] : codeIn(path);
    return entry.isFile() && /\.([cm]?js|css)$/.test(entry.name) ? [path] : [];
  });
}
