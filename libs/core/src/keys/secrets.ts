import { sign, unsign } from 'cookie-signature';
import { type KeelsonSettings, MIN_SECRET_LENGTH } from '../keelson.options.js';
import { SetupError } from '../problems/setup-error.js';
import { Key } from './key.js';

/** The app's secrets: the current one, which signs and encrypts, and the old ones, which still verify and decrypt. */
export class Secrets {
  /** The current key first. */
  readonly all: readonly Key[];

  constructor(secrets: readonly string[]) {
    this.all = [...new Set(secrets)].map((secret) => new Key(secret));
  }

  static async load({ secret, oldSecrets, keyProvider }: KeelsonSettings): Promise<Secrets> {
    if (!keyProvider) return new Secrets(secret ? [secret, ...oldSecrets] : []);
    if (secret) throw new SetupError('KeelsonModule: pass either secret or keyProvider, not both.');
    const provided = await keyProvider.secrets();
    if (provided.length === 0 || provided.some((each) => each.length < MIN_SECRET_LENGTH))
      throw new SetupError(
        `KeelsonModule: keyProvider: it must give one or more secrets, each of ${MIN_SECRET_LENGTH} or more characters.`,
      );
    return new Secrets([...provided, ...oldSecrets]);
  }

  /** `purpose` only explains a missing secret. */
  current(purpose = 'encryption'): Key {
    if (this.all[0]) return this.all[0];
    throw new SetupError(
      `KeelsonModule: secret: it is needed for "${purpose}". Pass 32 or more random characters. If ConfigModule loads it, use forRootAsync.`,
    );
  }

  withId(id: string): Key | undefined {
    return this.all.find((key) => key.id === id);
  }

  key(purpose: string): Buffer {
    return this.current(purpose).derive(purpose);
  }

  /** JSON as a signed cookie value. It is not encrypted, and is valid only for the same purpose and `boundTo`. */
  signCookie(purpose: string, payload: unknown, boundTo: readonly unknown[] = []): string {
    const text = Buffer.from(JSON.stringify(payload)).toString('base64url');
    return sign(text, cookieKey(this.key(purpose), boundTo));
  }

  /** Returns the payload, or `undefined` for a missing or forged cookie. */
  readCookie<Payload>(purpose: string, cookie = '', boundTo: readonly unknown[] = []): Payload | undefined {
    const payload = this.all
      .map((key) => unsign(cookie, cookieKey(key.derive(purpose), boundTo)))
      .find(Boolean);
    return payload ? (JSON.parse(Buffer.from(payload, 'base64url').toString()) as Payload) : undefined;
  }
}

function cookieKey(key: Buffer, boundTo: readonly unknown[]): string {
  return key.toString('hex') + JSON.stringify(boundTo);
}
