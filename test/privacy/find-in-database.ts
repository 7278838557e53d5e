import { Secrets } from '../../libs/core/src/internal.js';
import type { TestApp } from '../support/app.js';
import { decryptedText } from '../support/decrypted.js';

/** Each `table: text` where one of the texts is stored, in any case, whether encrypted or not. */
export async function findInDatabase(app: TestApp, ...texts: string[]) {
  const found: string[] = [];
  for (const { name } of await app.sql(
    `SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'`,
  )) {
    const rows = await app.storedSql(
      `SELECT stored::text AS row FROM "${name}" AS stored
      WHERE stored::text LIKE '%$k1$%' OR EXISTS (SELECT FROM unnest($1::text[]) AS text WHERE strpos(lower(stored::text), lower(text)) > 0)`,
      [texts],
    );
    const all = rows.map(({ row }) => decryptedText(row, app.nest.get(Secrets)).toLowerCase()).join('\n');
    found.push(...texts.filter((text) => all.includes(text.toLowerCase())).map((text) => `${name}: ${text}`));
  }
  return found;
}
