import type { Migration } from 'keelson/core';
import type { QueryRunner } from 'typeorm';

/** The statements of one of Keelson's migrations, for a pipeline that takes plain SQL. It opens no connection. */
export async function migrationSql(migration: Migration): Promise<{ up: string[]; down: string[] }> {
  const statementsOf = async (direction: 'up' | 'down'): Promise<string[]> => {
    const statements: string[] = [];
    const recorder = { query: async (text: string) => void statements.push(text.trim()) };
    await new migration()[direction](recorder as unknown as QueryRunner);
    return statements;
  };
  return { up: await statementsOf('up'), down: await statementsOf('down') };
}
