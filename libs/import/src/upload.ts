import type { MessageParams } from 'keelson/core';
import type { ImportOptions, ImportProgress } from './api.js';

/** A file, and how to import it. */
export interface Upload {
  file: Uint8Array;
  /** Shown in the history of imports. */
  fileName?: string;
  options?: ImportOptions;
  /** Makes a repeat of the same import harmless for a day: it gets the first one's result. */
  idempotencyKey?: string;
  onProgress?: (progress: ImportProgress) => void;
}

/** Something that the user should know about how their file was read. Its message is `import.warning.<code>`. */
export interface Warning {
  code: string;
  params?: MessageParams;
  column?: string;
}

const ROWS_NAMED = 10;

/** A warning that names the first of these rows and counts them, if there are any. */
export function rowsWarning(code: string, rows: readonly { number: number }[], column: string): Warning[] {
  const named = rows.slice(0, ROWS_NAMED).map(({ number }) => number);
  return rows.length > 0
    ? [{ code, column, params: { column, rows: named.join(', '), count: rows.length } }]
    : [];
}
