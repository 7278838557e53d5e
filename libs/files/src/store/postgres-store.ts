import { type Connections, type FileStore, prepared, sql } from 'keelson/core';

/** Each chunk is one short statement, so a slow client holds no connection. */
export class PostgresStore implements FileStore {
  constructor(private readonly connections: Connections) {}

  async put(file: string, index: number, bytes: Buffer): Promise<void> {
    await this.connections.query(
      prepared(
        sql`INSERT INTO keelson_file_chunks (file, index, bytes) VALUES (${file}, ${index}, ${bytes})`,
      ),
    );
  }

  async get(file: string, index: number): Promise<Buffer | undefined> {
    const [row] = await this.connections.query<{ bytes: Buffer }>(
      prepared(sql`SELECT bytes FROM keelson_file_chunks WHERE file = ${file} AND index = ${index}`),
    );
    return row?.bytes;
  }

  async delete(file: string): Promise<void> {
    await this.connections.query(sql`DELETE FROM keelson_file_chunks WHERE file = ${file}`);
  }
}
