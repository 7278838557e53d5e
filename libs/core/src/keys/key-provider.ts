import { readFile } from 'node:fs/promises';
import { SetupError } from '../problems/setup-error.js';

/** Fetches the app's secrets from where they are kept, such as a key service. It is asked once, at the start. */
export interface KeyProvider {
  /** The current secret first, then any old ones. */
  secrets(): Promise<readonly string[]>;
}

/** Reads secrets from a file, one to a line. */
export function keyFile(path: string): KeyProvider {
  return {
    async secrets(): Promise<string[]> {
      const text = await readFile(path, 'utf8').catch(({ code }: NodeJS.ErrnoException) => {
        throw new SetupError(`The key file ${path} cannot be read (${code}).`);
      });
      return text.split('\n').flatMap((line) => line.trim() || []);
    },
  };
}
