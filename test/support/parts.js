// The real parts that tests use where the machine has them.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of these programs that is installed. */
function find(...names) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

export const chromium =
  process.env.KEELSON_CHROMIUM ??
  // The headless shell opens a page at a fraction of the full browser's cost.
  find('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable');
export const pgbouncer = find('pgbouncer');
export const redis = find('redis-server');
export const pdfToText = find('pdftotext');
export const libreOffice = find('soffice');
export const samples = process.env.KEELSON_SPREADSHEETS;

/** Call it once the run has chosen its database. */
export function missingParts() {
  const parts = {
    'a PostgreSQL server': process.env.TEST_DATABASE_URL,
    Chromium: chromium,
    PgBouncer: pgbouncer,
    Redis: redis,
    pdftotext: pdfToText,
    LibreOffice: libreOffice,
    'sample spreadsheets': samples,
  };
  return Object.keys(parts).filter((name) => !parts[name]);
}
