import pg from 'pg';
import { fault, type Finding, ok, warning } from './finding.js';

const OLDEST = 14;

interface Server {
  version: number;
  encoding: string;
  readOnly: boolean;
  hasExtensions: boolean;
  mayCreate: boolean;
}

/** Checks PostgreSQL itself, on a connection of its own, since the app may have failed to open one. */
export async function checkServer(connectionString: string): Promise<Finding[]> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 5000, query_timeout: 5000 });
  try {
    await client.connect();
    const { rows } = await client.query<Server>(`
      SELECT current_setting('server_version_num')::integer / 10000 AS version,
        current_setting('server_encoding') AS encoding, current_setting('transaction_read_only')::boolean AS "readOnly",
        ARRAY['btree_gist', 'pg_trgm']::name[] <@ ARRAY(SELECT name FROM pg_available_extensions) AS "hasExtensions",
        has_schema_privilege(current_schema(), 'CREATE') AS "mayCreate"`);
    return rows.flatMap(judge);
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    return [fault(`Cannot connect: ${message || code}. Check DATABASE_URL, and that the server is running.`)];
  } finally {
    await client.end();
  }
}

function judge({ version, encoding, readOnly, hasExtensions, mayCreate }: Server): Finding[] {
  const faults = [
    version < OLDEST && `PostgreSQL ${version} is too old. Use ${OLDEST} or later.`,
    encoding !== 'UTF8' && `The encoding is ${encoding}. Create the database with ENCODING 'UTF8'.`,
    readOnly && 'The server is read-only. Point DATABASE_URL at the primary.',
    !hasExtensions &&
      'The extension btree_gist or pg_trgm is not available. Install PostgreSQL’s contrib package.',
  ].filter((text) => text !== false);
  if (faults.length > 0) return faults.map(fault);
  const server = ok(`PostgreSQL ${version} accepts writes.`);
  return mayCreate
    ? [server]
    : [server, warning('This role cannot create tables. Run "keelson migrate" as the database’s owner.')];
}
