import { setTimeout } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { serviceActor } from '../actor/actor.js';
import type { Batch } from '../encryption/rewrite-column.js';
import { isLockTimeout } from '../problems/database-error.js';
import { UnitOfWork } from '../unit/unit-of-work.js';
import { Extensions } from '../wiring/extensions.js';
import type { RunSql } from '../wiring/points.js';
import { EncryptedStore, PLAIN, ROTATING_SETTING } from './encrypted-store.js';
import { hasRegistry } from './key-registry.js';
import { Secrets } from './secrets.js';

/** How many values need each key: by the key's id, then by store. */
export type KeyUsage = Map<string, Map<string, number>>;

/** Less than PostgreSQL waits before it looks for a deadlock, so that the rotation gives way and no user's work does. */
const LOCK_WAIT_MS = 200;
const RETRY_AFTER_MS = 500;

/** Moves all encrypted data to the current key, while the app serves. */
@Injectable()
export class KeyRotation {
  private readonly read: RunSql = (text, values) => this.unit.read(text, values);

  constructor(
    private readonly unit: UnitOfWork,
    private readonly secrets: Secrets,
    private readonly extensions: Extensions,
  ) {}

  async usage(): Promise<KeyUsage> {
    const usage: KeyUsage = new Map();
    for (const store of this.extensions.all(EncryptedStore))
      for (const [key, count] of await store.count(this.read))
        usage.set(key, (usage.get(key) ?? new Map<string, number>()).set(store.name, count));
    return usage;
  }

  /** Each batch commits by itself, so a run that was stopped goes on where it was. Returns what is in use afterwards. */
  async rotate(onProgress: (store: string, done: number, total: number) => void): Promise<KeyUsage> {
    const current = this.secrets.current().id;
    for (const store of this.extensions.all(EncryptedStore)) {
      const total = [...(await store.count(this.read))].reduce(
        (sum, [key, count]) => sum + (key === current ? 0 : count),
        0,
      );
      // A pass misses the rows that were saved while it ran, so it is repeated until one finds nothing to do.
      for (let done = 0, before = -1; total > 0 && done > before;) {
        before = done;
        for (const batch of await store.batches(this.read, 'all')) {
          const count = await this.commit(batch);
          if (count > 0) onProgress(store.name, Math.min((done += count), total), total);
        }
      }
    }
    const usage = await this.usage();
    await this.release([current, ...usage.keys()].filter((key) => key !== PLAIN));
    return usage;
  }

  private async commit(batch: Batch): Promise<number> {
    const run: RunSql = (text, values) => this.unit.query(text, values);
    for (;;) {
      try {
        return await this.unit.run({ actor: serviceActor('key-rotation'), waitsForLocks: true }, async () => {
          await run(
            `SELECT set_config('${ROTATING_SETTING}', 'on', true), set_config('lock_timeout', '${LOCK_WAIT_MS}', true)`,
          );
          return batch(run);
        });
      } catch (error) {
        if (!isLockTimeout(error)) throw error;
        await setTimeout(RETRY_AFTER_MS);
      }
    }
  }

  /** Lets processes start without the keys that nothing needs any more. */
  private async release(needed: string[]): Promise<void> {
    if (await hasRegistry(this.read))
      await this.unit.run({ actor: serviceActor('key-rotation') }, () =>
        this.unit.query('DELETE FROM keelson_keys WHERE id <> ALL ($1)', [needed]),
      );
  }
}
