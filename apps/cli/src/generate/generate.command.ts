import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { Inject, Injectable } from '@nestjs/common';
import { Command, type CommandInput, Contributes, SetupError } from 'keelson/core';
import { DataSource } from 'typeorm';
import { AppSchema } from '../../../../libs/database/src/internal.js';
import type { Project } from '../project/find-project.js';
import { lossesIn, migrationFile } from './migration-file.js';

export const PROJECT = Symbol('Project');

@Injectable()
@Contributes(Command)
export class GenerateCommand implements Command {
  readonly name = 'migration generate';
  readonly summary = 'Write a migration that makes the tables match the entities';
  readonly args = ['name'];
  readonly boots = false;

  constructor(
    @Inject(PROJECT) private readonly project: Project,
    private readonly schema: AppSchema,
    private readonly dataSource: DataSource,
  ) {}

  async run({ args: [name = ''], print }: CommandInput): Promise<void> {
    if (!/^\p{L}[\p{L}\d _-]*$/u.test(name))
      throw new SetupError('Name the migration with letters, digits and hyphens, such as add-birthday.');
    const changes = await this.schema.changesAfterPending();
    if (changes.up.length + changes.encryption.length === 0)
      return print('The migrations match the entities, so there is nothing to write.');

    const folder = this.folder();
    const { stem, className, code } = migrationFile(
      name,
      Math.max(Date.now(), this.schema.latestTimestamp + 1),
      changes,
    );
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${stem}.ts`), code, { flag: 'wx' });
    print(`Wrote ${relative(process.cwd(), join(folder, `${stem}.ts`))}`);
    for (const query of lossesIn(changes))
      print(`This deletes data. If you meant to rename or convert the column, rewrite it:\n  ${query}`);
    const isListed = addToIndex(folder, stem) || this.findsByPattern();
    print(
      isListed
        ? 'Read it, then run "keelson migrate".'
        : `Read it, add ${className} to your migrations, then run "keelson migrate".`,
    );
  }

  private folder(): string {
    const { migrations, source } = this.project;
    if (migrations) return migrations;
    if (!existsSync(source))
      throw new SetupError(
        `There is no folder ${source}. Name the source folder in package.json: "keelson": { "source": "…" }.`,
      );
    const found = readdirSync(source, { recursive: true, encoding: 'utf8' })
      .filter((path) => /^migrations?$/.test(basename(path)))
      .sort((a, b) => a.length - b.length);
    return join(source, found[0] ?? 'migrations');
  }

  private findsByPattern(): boolean {
    return Object.values(this.dataSource.options.migrations ?? []).some((each) => typeof each === 'string');
  }
}

/** Adds the file to an index.ts that only re-exports migrations, if the folder has one. */
function addToIndex(folder: string, stem: string): boolean {
  const file = join(folder, 'index.ts');
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  const line = /^export \* from (['"])\.\/.+?(\.js)?\1/m.exec(text);
  if (!line) return false;
  const [, quote, ending = ''] = line;
  appendFileSync(
    file,
    `${text.endsWith('\n') ? '' : '\n'}export * from ${quote}./${stem}${ending}${quote};\n`,
  );
  return true;
}
