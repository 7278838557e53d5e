import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Injectable } from '@nestjs/common';
import {
  actorOf,
  Command,
  type CommandInput,
  Contributes,
  Directory,
  Extensions,
  Problems,
  type Resource,
  Resources,
  SetupError,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import type { ImportOptions, ImportProgress, ImportResult } from './api.js';
import { Importer } from './importer.js';
import { limits } from './sheets/limits.js';

const ERASE_LINE = '\r\x1b[K';

@Contributes(Command)
@Injectable()
export class ImportCommand implements Command {
  readonly name = 'import';
  readonly summary = 'Import a spreadsheet as a user; exits with 1 if a row fails';
  readonly args = ['resource', 'file'];
  readonly flags = {
    as: { type: 'string' },
    'dry-run': { type: 'boolean' },
    json: { type: 'boolean' },
    locale: { type: 'string' },
    options: { type: 'string' },
  } as const;

  constructor(
    private readonly importer: Importer,
    private readonly resources: Resources,
    private readonly unit: UnitOfWork,
    private readonly translator: Translator,
    private readonly problems: Problems,
    private readonly extensions: Extensions,
  ) {}

  async run({ args: [name = '', path = ''], flags, print }: CommandInput): Promise<number> {
    const resource = this.importable(name);
    if (typeof flags.as !== 'string') throw new SetupError('Say whose import this is, with --as <user>.');
    const user = await this.extensions.optional(Directory)?.byName(flags.as);
    if (!user) throw new SetupError(`There is no active user "${flags.as}".`);
    const locale = readLocale(flags.locale) ?? user.locale ?? this.translator.defaultLocale;
    const showsProgress = process.stderr.isTTY;
    const upload = {
      file: await readFile(path),
      fileName: basename(path),
      options: readOptions(flags.options),
      onProgress: showsProgress
        ? (progress: ImportProgress) => this.showProgress(progress, locale)
        : undefined,
    };

    const dryRun = flags['dry-run'] === true;
    const call = {
      actor: actorOf(user, 'command'),
      locale,
      target: dryRun ? undefined : { model: resource.model.name },
    };
    const answer = await this.unit
      .run({ ...call, facts: { action: 'import' } }, () =>
        this.importer[dryRun ? 'preview' : 'import'](resource, upload),
      )
      .catch((error: unknown) => ({ problem: this.problems.answer(error, locale) }));
    if (showsProgress) process.stderr.write(ERASE_LINE);

    if (flags.json) print(JSON.stringify('problem' in answer ? answer.problem : answer));
    else if ('problem' in answer) {
      const { detail, errors = [] } = answer.problem;
      process.stderr.write(
        [detail, ...errors.map(({ field, message }) => `  ${field}: ${message}`), ''].join('\n'),
      );
    } else for (const line of this.describe(answer, locale, dryRun)) print(line);
    return 'problem' in answer || answer.failed > 0 ? 1 : 0;
  }

  private importable(name: string): Resource {
    const importable = this.resources.all.filter((resource) => resource.permission('import'));
    const resource = importable.find((each) => each.name === name);
    if (resource) return resource;
    throw new SetupError(
      `"${name}" cannot be imported. These can: ${importable.map((each) => each.name).join(', ')}.`,
    );
  }

  private showProgress({ phase, done, total }: ImportProgress, locale: string): void {
    const label = this.translator.translate(locale, `import.phase.${phase}`);
    process.stderr.write(`${ERASE_LINE}${label} ${done}${total === undefined ? '' : ` / ${total}`}`);
  }

  private describe(
    { errors, warnings, openLinks = [], skippedColumns, effects, ...counts }: ImportResult,
    locale: string,
    dryRun: boolean,
  ): string[] {
    const say = (key: string, params = {}): string =>
      this.translator.translate(locale, `import.${key}`, params);
    return [
      ...warnings.map(({ message }) => message),
      ...openLinks.map((link) => say('summary.open_link', link)),
      ...(skippedColumns.length > 0 ? [say('summary.skipped', { columns: skippedColumns.join(', ') })] : []),
      ...effects.map(({ title, total }) => `${title}: ${total}`),
      ...errors.map(
        ({ row, column, message }) =>
          `${say('report.row', { row })} ${column ? `${column}: ` : ''}${message}`,
      ),
      ...(counts.withheld > 0 ? [say('summary.withheld', counts)] : []),
      say(dryRun ? 'summary.dry_run' : 'summary.done', counts),
    ];
  }
}

/** Reads one byte past the limit at most, so that a huge file is refused as cheaply as a slightly long one. */
function readFile(path: string): Promise<Buffer> {
  return buffer(createReadStream(path, { end: limits.fileBytes })).catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(
      `Cannot read ${path}: ${error.code === 'ENOENT' ? 'there is no such file' : error.code}.`,
    );
  });
}

function readLocale(flag: unknown): string | undefined {
  try {
    return typeof flag === 'string' ? Intl.getCanonicalLocales(flag.replace('_', '-'))[0] : undefined;
  } catch {
    throw new SetupError('--locale takes a tag such as tr or en-GB.');
  }
}

function readOptions(flag: unknown): ImportOptions | undefined {
  try {
    return typeof flag === 'string' ? (JSON.parse(flag) as ImportOptions) : undefined;
  } catch {
    throw new SetupError(`--options takes JSON, such as '{"mode":"upsert"}'.`);
  }
}
