import type { MessageParams } from 'keelson/core';
import type { ImportOptions, ImportProgress } from './api.js';

/** A file, and how to import it. */
export interface Upload {
  file: Uint8Array;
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
