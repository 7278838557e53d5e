import { existsSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { btree_gist } from '@electric-sql/pglite/contrib/btree_gist';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { SetupError } from 'keelson/core';
import { EmbeddedSocket } from './embedded-socket.js';
import { lockFolder } from './folder-lock.js';

const extensions = { btree_gist, pg_trgm };

/** PostgreSQL inside this process, stored in a folder. */
export class EmbeddedDatabase {
  private constructor(
    private readonly pglite: PGlite,
    private readonly unlock: () => void,
  ) {}

  static async open(dataDir: string): Promise<EmbeddedDatabase> {
    const unlock = lockFolder(resolve(dataDir));
    if (typeof unlock === 'string') throw new SetupError(unlock);
    try {
      const folder = join(resolve(dataDir), 'database');
      if (!existsSync(folder)) await create(folder);
      return new EmbeddedDatabase(await PGlite.create(folder, { extensions }), unlock);
    } catch (error) {
      unlock();
      throw error;
    }
  }

  socket(): EmbeddedSocket {
    return new EmbeddedSocket(this.pglite);
  }

  async close(): Promise<void> {
    await this.pglite.runExclusive(async () => undefined);
    if (!this.pglite.closed) await this.pglite.close();
    this.unlock();
  }
}

// Built aside and then moved, so that a first start which is killed leaves nothing half made.
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  renameSync(draft, folder);
}
