import type { FileJson } from '../api.js';

/** Keeps the content of files, as numbered chunks. No method is called inside a transaction. */
export abstract class FileStore {
  /** A file's chunks come in order, from 0, and are never written twice. */
  abstract put(file: string, index: number, bytes: Buffer): Promise<void>;
  abstract get(file: string, index: number): Promise<Buffer | undefined>;
  /** Deletes all of a file's chunks. There may be none. */
  abstract delete(file: string): Promise<void>;
}

/** A file's content. Each chunk is fetched only when the one before has been taken. */
export async function* contentOf(store: FileStore, { id, size }: FileJson): AsyncGenerator<Buffer, void> {
  for (let index = 0, sent = 0; sent < size; index++) {
    const bytes = await store.get(id, index);
    if (!bytes) throw new Error(`The file ${id} has no chunk ${index}.`);
    sent += bytes.length;
    yield bytes;
  }
}
