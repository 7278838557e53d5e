import { inspect, isDeepStrictEqual } from 'node:util';
import { Expose, Transform } from 'class-transformer';
import type { MaskStyle } from '../api.js';
import { Problem } from '../problems/problem.js';
import { DAMAGED, maskOf } from './mask.js';

/** The column that a masked value was loaded from. */
export interface MaskOrigin {
  readonly model: string;
  readonly field: string;
  readonly permission: string;
}

interface Content {
  readonly value: unknown;
  readonly style: MaskStyle;
  readonly origin?: MaskOrigin;
  readonly encrypted?: Encrypted;
}

interface Encrypted {
  readonly ciphertext: string;
  readonly mask: string;
  decrypt(): unknown;
}

/** The value that each of class-transformer's copies was made from. A plain copy is known by its `toJSON`. */
const originals = new WeakMap<object, Masked<unknown>>();

/** A value that shows only its mask, as JSON, as a string and in a log, wherever it is copied to. */
export class Masked<Value> {
  /** Missing when a library that copies objects called the constructor. */
  readonly #given?: Content;

  private constructor(content?: Content) {
    this.#given = content;
  }

  /** Wraps a value to store it. Until it is loaded again it is hidden whole, unless a style is given. */
  static of<Value>(value: Value, style: MaskStyle = 'full', origin?: MaskOrigin): Masked<Value> {
    return new Masked({ value, style, origin });
  }

  /** @internal A value that is decrypted only when it is unmasked. */
  static encrypted(encrypted: Encrypted, style: MaskStyle, origin: MaskOrigin): Masked<unknown> {
    let value: unknown;
    return new Masked({
      get value(): unknown {
        return (value ??= encrypted.decrypt());
      },
      style,
      origin,
      encrypted,
    });
  }

  get origin(): MaskOrigin | undefined {
    return this.#content.origin;
  }

  /** The raw value. This is the only way to it, so a search for `.unmask(` finds every use. It throws if the value is damaged. */
  unmask(): Value {
    return this.#content.value as Value;
  }

  /** TypeORM calls this to see whether a JSON column has changed. */
  equals(other: unknown): boolean {
    if (!(other instanceof Masked)) return false;
    const ciphertext = this.#content.encrypted?.ciphertext;
    if (ciphertext && ciphertext === other.#content.encrypted?.ciphertext) return true;
    return rawOf(this) !== DAMAGED && isDeepStrictEqual(rawOf(this), rawOf(other));
  }

  /**
   * TypeORM's `save` and `create` take any part of a `Masked`, and every plain value has a `toString`. The `name`
   * makes a plain value fail to compile there. The types of conditions, `update` and `insert` cannot tell.
   */
  declare toString: (() => string) & { readonly name: 'mask' };

  toJSON(): string {
    const content = this.#content;
    return content.encrypted?.mask ?? maskOf(content.value, content.style);
  }

  [inspect.custom](): string {
    return this.toJSON();
  }

  /** `pg` would otherwise store the mask. */
  toPostgres(): never {
    throw new TypeError('A Masked value cannot be a query parameter. Pass value.unmask().');
  }

  get #content(): Content {
    const content = (originals.get(this) ?? this).#given;
    if (!content) throw new TypeError('This copy of a Masked has lost its value. Assign Masked.of(value).');
    return content;
  }
}

Object.defineProperty(Masked.prototype, 'toString', {
  value(this: Masked<unknown>): string {
    return this.toJSON();
  },
});

/** Any value without its mask, or `DAMAGED`: one damaged field must not stop work on the others. */
export function rawOf(value: unknown): unknown {
  try {
    return value instanceof Masked ? value.unmask() : value;
  } catch (error) {
    if (error instanceof Problem) return DAMAGED;
    throw error;
  }
}

/** The `Masked` that a value is, or that class-transformer copied it from. */
export function originalOf(value: unknown): Masked<unknown> | undefined {
  if (value instanceof Masked) return originals.get(value) ?? value;
  return originals.get((value as { toJSON?: object } | null | undefined)?.toJSON as object);
}

// class-transformer copies an object key by key, and cannot see private fields. So a copy of the same class is handed
// its original through a setter, and a plain copy gets a `toJSON` that returns the mask.
Object.defineProperty(Masked.prototype, 'original', {
  set(this: Masked<unknown>, source: unknown) {
    const original = originalOf(source);
    if (original) originals.set(this, original);
  },
  // When `equals` says no, TypeORM 0.3 goes on to compare enumerable keys. With none, it would skip the update.
  enumerable: true,
  get: () => Symbol(),
});
Expose({ toClassOnly: true })(Masked.prototype, 'original');
Transform(({ obj }): unknown => obj, { toClassOnly: true })(Masked.prototype, 'original');
Expose({ toPlainOnly: true })(Masked.prototype, 'toJSON');
Transform(({ obj }) => toJsonOf(obj as Masked<unknown>), { toPlainOnly: true })(Masked.prototype, 'toJSON');

/** Without a prototype it is no `instanceof Function`, so a second serialization copies it instead of calling it. */
function toJsonOf(masked: Masked<unknown>): object {
  const toJSON = Object.setPrototypeOf(() => masked.toJSON(), null) as object;
  originals.set(toJSON, originalOf(masked) ?? masked);
  return toJSON;
}
