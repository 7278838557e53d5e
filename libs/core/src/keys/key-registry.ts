// `keelson_keys` has the id of each key that stored data may need, so that a boot can check them without reading the data.
import { SetupError } from '../problems/setup-error.js';
import type { RunSql } from '../wiring/points.js';
import type { Secrets } from './secrets.js';

/** An app with its own pipeline and no encrypted column can do without the table. */
export async function hasRegistry(run: RunSql): Promise<boolean> {
  return (await run(`SELECT WHERE to_regclass('keelson_keys') IS NOT NULL`)).length > 0;
}

export async function registeredKeys(run: RunSql): Promise<{ id: string; since: string }[]> {
  if (!(await hasRegistry(run))) return [];
  return run(`SELECT id, to_char(added_at, 'YYYY-MM-DD') AS since FROM keelson_keys ORDER BY added_at`);
}

/** Throws unless the secrets include every key that the database needs. */
export async function checkKeys(run: RunSql, secrets: Secrets): Promise<void> {
  const given = secrets.all.map(({ id }) => id).join(', ') || 'none';
  SetupError.throwIfAny(
    (await registeredKeys(run))
      .filter(({ id }) => !secrets.withId(id))
      .map(
        ({ id, since }) =>
          `The database needs the key ${id}, in use since ${since}, and this process has other keys (${given}). Give it that secret, as the current one or among the old ones (KEELSON_SECRET, KEELSON_OLD_SECRETS).`,
      ),
  );
}

/** Call it before anything is written with the current key. */
export async function registerKey(run: RunSql, secrets: Secrets): Promise<void> {
  const [current] = secrets.all;
  if (!current || !(await hasRegistry(run))) return;
  // A process on a read-only server gets this far if its key is known.
  if ((await registeredKeys(run)).some(({ id }) => id === current.id)) return;
  await run('INSERT INTO keelson_keys (id) VALUES ($1) ON CONFLICT DO NOTHING', [current.id]);
}
