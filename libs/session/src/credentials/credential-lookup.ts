import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Connections, type DirectoryUser, prepared, sql } from 'keelson/core';
import { Users } from '../users.js';
import { type Credential, credentialColumns, hashOf } from './credential.js';

export interface Found {
  readonly credential: Credential;
  /** Absent if the user is gone or disabled. */
  readonly user?: DirectoryUser;
}

type Row = Credential & { hash: Buffer; user: unknown };

/**
 * Finds the credential of a request, and its user. Requests that arrive together share one statement. None joins a
 * statement that has been sent and nothing is cached, so a sign-out is seen by the very next request.
 */
@Injectable()
export class CredentialLookup {
  private batch?: { hashes: Buffer[]; rows: Promise<Row[]> };

  constructor(
    private readonly connections: Connections,
    private readonly users: Users,
  ) {}

  async find(secret: string): Promise<Found | undefined> {
    const hash = hashOf(secret);
    const batch = (this.batch ??= this.openBatch());
    batch.hashes.push(hash);
    const row = (await batch.rows).find((each) => each.hash.equals(hash));
    if (!row) return undefined;
    const { inline } = this.users;
    if (!inline) return { credential: row, user: await this.users.byId(row.userId) };
    return { credential: row, user: row.user === null ? undefined : inline.read(row.user) };
  }

  private openBatch(): { hashes: Buffer[]; rows: Promise<Row[]> } {
    const hashes: Buffer[] = [];
    const rows = setImmediate().then(() => {
      this.batch = undefined;
      return this.select(hashes);
    });
    return { hashes, rows };
  }

  private select(hashes: Buffer[]): Promise<Row[]> {
    const user = this.users.inline?.select(sql`credential.user_id`) ?? sql`NULL`;
    return this.connections.quickQuery(
      prepared(sql`
        SELECT ${credentialColumns}, secret_hash AS hash, (${user}) AS "user"
        FROM keelson_credential AS credential
        WHERE secret_hash = ANY (ARRAY(SELECT unnest(${hashes}::bytea[])))`),
    );
  }
}
