import { FindOperator, In, Not, type ValueTransformer } from 'typeorm';
import type { MaskStyle } from '../api.js';
import { MaskTransformer } from '../models/mask-transformer.js';
import { SetupError } from '../problems/setup-error.js';
import { DAMAGED, looksMasked, MASK } from '../values/mask.js';
import { Masked, type MaskOrigin } from '../values/masked.js';
import { type Cipher, damagedValue } from './cipher.js';
import { maskIn } from './ciphertext.js';
import type { TextCodec } from './text-codecs.js';

export interface CipherOptions {
  readonly model: string;
  readonly field: string;
  readonly lookup: boolean;
  readonly codec: TextCodec;
  readonly mask?: MaskOrigin & { readonly style: MaskStyle };
}

/**
 * A value on its way to an encrypted column. TypeORM transforms values for writes and for conditions alike, so this
 * is both: `pg` encrypts it as a parameter, and a query builder takes it for `In` with its ciphertexts.
 */
export class Encryptable extends FindOperator<unknown> {
  readonly #given: unknown;
  readonly #transformer: CipherTransformer;

  constructor(given: unknown, transformer: CipherTransformer) {
    super('in', [], true, true);
    this.#given = given;
    this.#transformer = transformer;
  }

  override get value(): string[] {
    return this.#transformer.variants(this.#given);
  }

  holds(value: unknown): boolean {
    return this.#given instanceof Masked ? this.#given.equals(value) : this.#given === value;
  }

  toPostgres(): string {
    return this.#transformer.cipher.offer(this.#transformer.textOf(this.#given));
  }
}

/** Decrypts what an encrypted column loads, and encrypts what is written to it or compared with it. */
export class CipherTransformer implements ValueTransformer {
  private last?: Encryptable;
  private readonly ahead = new WeakMap<Masked<unknown>, string>();

  /** The decorator's transformer has no cipher. Each data source gets a copy with its own. */
  constructor(
    readonly options: CipherOptions,
    private readonly bound?: Cipher,
  ) {
    translateOperators();
  }

  get origin(): MaskOrigin | undefined {
    return this.options.mask;
  }

  get cipher(): Cipher {
    if (this.bound) return this.bound;
    throw new SetupError(
      `${this.name} is encrypted, and this data source has no secret. Use the Nest app's, or wrap yours in withKeelson.`,
    );
  }

  from(stored: string | null | undefined): unknown {
    if (stored == null) return stored;
    const { mask, field, codec } = this.options;
    if (!mask) return this.cipher.decrypt(stored) ?? DAMAGED;
    const decrypt = (): unknown => {
      const text = this.cipher.decrypt(stored);
      if (text === undefined) throw damagedValue(field);
      return codec.parse(text);
    };
    return Masked.encrypted({ ciphertext: stored, mask: this.maskIn(stored), decrypt }, mask.style, mask);
  }

  to(value: unknown): unknown {
    if (value == null || value instanceof Encryptable) return value;
    if (value instanceof FindOperator) return this.condition(value);
    // `save` finds what has changed by transforming the new value and the old, and comparing the two with `===`.
    if (!this.last?.holds(value)) this.last = new Encryptable(value, this);
    return this.last;
  }

  /** What the writer sends for a value that the row does not hold yet. */
  replacing(value: unknown): string {
    const ready = value instanceof Masked && this.ahead.get(value);
    // Used once: two rows with one ciphertext would show that they hold the same value.
    if (ready && this.ahead.delete(value)) return ready;
    return this.cipher.replacing(this.textOf(value));
  }

  /** Does the work of `replacing` now, for a caller who would otherwise be waiting for the database. */
  encryptAhead(value: Masked<unknown>): void {
    this.ahead.set(value, this.replacing(value));
  }

  /** The stored mask, which needs no decryption. */
  maskIn(stored: string): string {
    return (this.options.mask?.style !== 'full' && maskIn(stored)) || MASK;
  }

  textOf(value: unknown): string {
    const { mask, field, codec } = this.options;
    if (value === DAMAGED) throw damagedValue(field);
    if (mask && looksMasked(value)) throw MaskTransformer.refusal(mask);
    return codec.format(value instanceof Masked ? value.unmask() : value);
  }

  variants(value: unknown): string[] {
    if (this.options.lookup) return this.cipher.variants(this.textOf(value));
    throw new TypeError(`${this.name} is encrypted without "lookup", so no condition can compare it.`);
  }

  /** An operator that compares ciphertexts. Any but equality would silently match the wrong rows. */
  condition(operator: FindOperator<unknown>): FindOperator<unknown> {
    const { type, child, value } = operator;
    if (type === 'isNull' || type === 'raw' || translated.has(operator)) return operator;
    if (type === 'not') return Not(this.condition(child ?? In([value])));
    if (type !== 'in' && type !== 'equal')
      throw new TypeError(`${this.name} is encrypted, so it can be compared for equality only.`);
    const values = type === 'in' ? (value as unknown[]) : [value];
    return In(values.flatMap((each) => this.variants(each)));
  }

  private get name(): string {
    return `${this.options.model}.${this.options.field}`;
  }
}

const translated = new WeakSet<FindOperator<unknown>>();
let isPatched = false;

/** TypeORM passes a transformer an operator's values one by one, and never says which operator they are for. */
function translateOperators(): void {
  if (isPatched) return;
  isPatched = true;
  const { transformValue } = FindOperator.prototype;
  FindOperator.prototype.transformValue = function (this: FindOperator<unknown>, transformer): void {
    if (!(transformer instanceof CipherTransformer)) return transformValue.call(this, transformer);
    if (!(this instanceof Encryptable)) translated.add(Object.assign(this, transformer.condition(this)));
  };
}
