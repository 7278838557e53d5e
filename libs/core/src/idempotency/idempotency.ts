import { createHash, createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { decrypt, encrypt } from '../encryption/aes-gcm.js';
import type { Key } from '../keys/key.js';
import { Secrets } from '../keys/secrets.js';
import { Problem } from '../problems/problem.js';
import { KeyedQueue } from '../unit/keyed-queue.js';
import { UnitOfWork } from '../unit/unit-of-work.js';
import { KeyStore, type StoredKey } from './key-store.js';
import { type Read, ReplayGuard } from './replay-guard.js';

export const MAX_KEY_LENGTH = 255;

export interface KeyedRequest<Result> {
  readonly key: string;
  /** Each caller has a set of keys of their own for each name. */
  readonly namespace: string;
  /** What a repeat must have in common with the first request: JSON, and a file if there is one. */
  readonly input: unknown;
  readonly file?: Uint8Array;
  /** The result as JSON for repeats. With `undefined`, a repeat is refused as `already_done`. */
  serialize(result: Result): string | undefined;
  /** Records in the result, besides those that the call notes as read. */
  recordsOf?(result: Result): Read[];
}

/**
 * Runs work once for an idempotency key, and returns its result to repeats. The result is encrypted under a key
 * made from the request and the app's secret. Neither is stored, so only a repeat can read it.
 */
@Injectable()
export class Idempotency {
  private readonly running = new KeyedQueue();

  constructor(
    private readonly secrets: Secrets,
    private readonly unit: UnitOfWork,
    private readonly store: KeyStore,
    private readonly guard: ReplayGuard,
  ) {}

  async once<Result>(request: KeyedRequest<Result>, work: () => Promise<Result>): Promise<Result> {
    if (request.key.length > MAX_KEY_LENGTH)
      throw Problem.invalid({ field: 'Idempotency-Key', code: 'too_long', params: { max: MAX_KEY_LENGTH } });
    const caller = [this.unit.actor.id, request.namespace, request.key];
    const id = sha256(JSON.stringify(caller));
    const digest = sha256(textOf([...caller, request.input]), request.file);

    return this.running.run(this.unit, id.toString('hex'), async () => {
      const stored = await this.store.claim(id, this.derive('request', digest));
      if (stored) return (await this.replay(stored, digest)) as Result;
      const describe = this.guard.watch();
      const result = await work().catch(async (error: unknown) => {
        await this.store.release(id);
        throw error;
      });
      const json = request.serialize(result);
      const response = json === undefined ? undefined : encrypt(json, this.derive('response', digest));
      await this.store.finish(id, response, await describe(request.recordsOf?.(result) ?? []));
      return result;
    });
  }

  private async replay({ request, response, shown }: StoredKey, digest: Buffer): Promise<unknown> {
    const key = this.secrets.all.find((each) => request?.equals(this.derive('request', digest, each)));
    if (request && !request.equals(this.derive('request', digest, key))) throw reused();
    if (!shown) throw Problem.busy();
    if (!response) throw alreadyDone();
    const json = decrypt(response, request ? this.derive('response', digest, key) : digest)?.toString();
    if (json === undefined) throw reused();
    if (!(await this.guard.admit(shown))) throw alreadyDone();
    return JSON.parse(json);
  }

  private derive(purpose: string, digest: Buffer, key: Key | undefined = this.secrets.all[0]): Buffer {
    return createHmac('sha256', digest).update(`${purpose} ${key?.reveal()}`).digest();
  }
}

function textOf(input: unknown): string {
  try {
    return JSON.stringify(input);
  } catch {
    // `JSON.parse` takes deeper nesting than `JSON.stringify` does.
    throw Problem.invalid({ field: '', code: 'too_deep' });
  }
}

function sha256(text: string, bytes: Uint8Array = Buffer.of()): Buffer {
  return createHash('sha256').update(text).update(bytes).digest();
}

const reused = (): Problem => new Problem(422, 'idempotency_key_reused');
const alreadyDone = (): Problem => new Problem(409, 'already_done');
