import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { SetupError } from 'keelson/core';
import { DataSource } from 'typeorm';
import type { GeneratedSchema, RunSql } from '../../../core/src/internal.js';
import { filesSchema, triggersOf } from './files-schema.js';

/** Recreates the triggers with each migration, and stops the boot when one is missing. */
@Injectable()
export class FileTriggers implements GeneratedSchema, OnApplicationBootstrap {
  constructor(private readonly dataSource: DataSource) {}

  async beforeMigrations(run: RunSql): Promise<void> {
    for (const statement of filesSchema.triggers(this.dataSource).down) await run(statement);
  }

  async regenerate(run: RunSql): Promise<void> {
    for (const statement of filesSchema.triggers(this.dataSource).up) await run(statement);
  }

  async drift(): Promise<string[]> {
    const installed = await this.dataSource.query<{ name: string }[]>(
      `SELECT tgname AS name FROM pg_trigger WHERE tgenabled IN ('O', 'A') AND tgname ^@ 'keelson_files_'`,
    );
    const missing = triggersOf(this.dataSource).filter(
      ({ name }) => !installed.some((each) => each.name === name),
    );
    return [
      ...new Set(
        missing.map(
          ({ model }) => `${model}: the triggers that delete its files are missing or switched off.`,
        ),
      ),
    ];
  }

  async onApplicationBootstrap(): Promise<void> {
    const fix = 'Run "keelson migrate", or run filesMigration and then the SQL of filesSchema.';
    SetupError.throwIfAny((await this.drift()).map((drift) => `${drift} ${fix}`));
  }
}
