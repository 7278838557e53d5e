import { Injectable, type OnApplicationBootstrap, type OnModuleInit } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { encryptedColumnsIn } from '../encryption/encrypted-columns.js';
import { SetupError } from '../problems/setup-error.js';
import { Contributes } from '../wiring/extension-point.js';
import { Extensions } from '../wiring/extensions.js';
import { GeneratedSchema, type RunSql } from '../wiring/points.js';
import { EncryptedStore } from './encrypted-store.js';
import { checkKeys, hasRegistry, registeredKeys, registerKey } from './key-registry.js';
import { Secrets } from './secrets.js';

/** Stops a boot or a migration that lacks a key, and has a migration encrypt what modules have stored as plain text. */
@Injectable()
@Contributes(GeneratedSchema)
export class KeyCheck implements GeneratedSchema, OnModuleInit, OnApplicationBootstrap {
  private readonly query: RunSql = (text, values) => this.dataSource.query(text, values);

  constructor(
    private readonly dataSource: DataSource,
    private readonly secrets: Secrets,
    private readonly extensions: Extensions,
  ) {}

  /** Workers and timers start later, in `onApplicationBootstrap`. */
  onModuleInit(): Promise<void> {
    return this.check(this.query);
  }

  async onApplicationBootstrap(): Promise<void> {
    if (encryptedColumnsIn(this.dataSource).length > 0 && !(await hasRegistry(this.query)))
      throw new SetupError(
        'The table keelson_keys is missing. Add coreMigrations from keelson/core to your migrations, and run them.',
      );
    await registerKey(this.query, this.secrets);
  }

  beforeMigrations(run: RunSql): Promise<void> {
    return this.check(run);
  }

  async regenerate(run: RunSql): Promise<void> {
    if (this.secrets.all.length === 0) return;
    await this.check(run);
    for (const store of this.extensions.all(EncryptedStore)) {
      const batches = await store.batches(run, 'plain');
      if (batches.length > 0) await registerKey(run, this.secrets);
      for (const batch of batches) await batch(run);
    }
  }

  drift(): Promise<string[]> {
    return Promise.resolve([]);
  }

  private async check(run: RunSql): Promise<void> {
    await checkKeys(run, this.secrets);
    if ((await registeredKeys(run)).length > 0) return;
    for (const store of this.extensions.all(EncryptedStore)) await store.checkSecrets?.(run);
  }
}
