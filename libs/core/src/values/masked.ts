import { inspect, isDeepStrictEqual } from 'node:util';
import type { MaskStyle } from '../api.js';
import { maskOf } from './mask.js';

/** The column that a masked value was loaded from. */
export interface MaskOrigin {
  readonly model: string;
  readonly field: string;
  readonly permission: string;
}

/** A value that shows only its mask, as JSON, as a string and in a log, wherever it is copied to. */
export class Masked<Value> {
  readonly #value: Value;
  readonly #style: MaskStyle;
  readonly #origin?: MaskOrigin;

  private constructor(value: Value, style: MaskStyle, origin?: MaskOrigin) {
    this.#value = value;
    this.#style = style;
    this.#origin = origin;
  }

  /** Wraps a value to store it. Until it is loaded again it is hidden whole, unless a style is given. */
  static of<Value>(value: Value, style: MaskStyle = 'full', origin?: MaskOrigin): Masked<Value> {
    return new Masked(value, style, origin);
  }

  get origin(): MaskOrigin | undefined {
    return this.#origin;
  }

  /** The raw value. This is the only way to it, so a search for `.unmask(` finds every use. */
  unmask(): Value {
    return this.#value;
  }

  /** TypeORM calls this to see whether a JSON column has changed. */
  equals(other: unknown): boolean {
    return other instanceof Masked && isDeepStrictEqual(this.#value, other.#value);
  }

  toString(): string {
    return maskOf(this.#value, this.#style);
  }

  toJSON(): string {
    return this.toString();
  }

  [inspect.custom](): string {
    return this.toString();
  }

  /** `pg` would otherwise store the mask. */
  toPostgres(): never {
    throw new TypeError('A Masked value cannot be a query parameter. Pass value.unmask().');
  }
}
