import { hkdfSync } from 'node:crypto';

/** One secret, from which each purpose gets a key of its own. */
export class Key {
  /** Names the secret in ciphertexts and messages, and tells nothing about it. */
  readonly id: string;
  readonly #secret: string;
  readonly #derived = new Map<string, Buffer>();

  constructor(secret: string) {
    this.#secret = secret;
    this.id = this.derive('key id').toString('hex', 0, 4);
  }

  derive(purpose: string): Buffer {
    let key = this.#derived.get(purpose);
    if (!key)
      this.#derived.set(
        purpose,
        (key = Buffer.from(hkdfSync('sha256', this.#secret, 'keelson', purpose, 32))),
      );
    return key;
  }

  /** For formats that take the secret itself. */
  reveal(): string {
    return this.#secret;
  }
}
