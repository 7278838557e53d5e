import {
  type EntitySubscriberInterface,
  FindOperator,
  type InsertEvent,
  type UpdateEvent,
  type ValueTransformer,
} from 'typeorm';
import type { MaskStyle } from '../api.js';
import { looksMasked } from '../values/mask.js';
import { Masked, type MaskOrigin } from '../values/masked.js';
import type { ColumnMetadata } from './model.js';

/** Wraps what a masked column loads, and unwraps what is written to it or compared with it. */
export class MaskTransformer implements ValueTransformer {
  constructor(
    private readonly style: MaskStyle,
    readonly origin: MaskOrigin,
    private readonly inner?: ValueTransformer,
  ) {}

  from(stored: unknown): unknown {
    if (stored == null) return stored;
    return Masked.of(this.inner ? this.inner.from(stored) : stored, this.style, this.origin);
  }

  /** TypeORM calls this for conditions and for writes alike, so it takes plain values. `plainValueGuard` guards writes. */
  to(value: unknown): unknown {
    // In the conditions of a query builder, TypeORM 0.3 passes the whole operator.
    if (value instanceof FindOperator) {
      value.transformValue(this);
      return value;
    }
    if (looksMasked(value)) throw MaskTransformer.refusal(this.origin);
    const raw: unknown = value instanceof Masked ? value.unmask() : value;
    return this.inner ? this.inner.to(raw) : raw;
  }

  static refusal({ model, field }: MaskOrigin): TypeError {
    return new TypeError(`${model}.${field} is masked. Assign Masked.of(value).`);
  }
}

/** The transformer of a masked column, whether or not that is encrypted. */
interface HasOrigin {
  readonly origin?: MaskOrigin;
}

/** A plain value may be what a copy left of a masked one, and would stay unmasked in the saved entity. */
export function refusePlainValue({ transformer }: ColumnMetadata, value: unknown): void {
  // A function is TypeORM's way to write an SQL expression.
  const isPlain = value != null && typeof value !== 'function' && !(value instanceof Masked);
  const origin = (transformer as HasOrigin | undefined)?.origin;
  if (isPlain && origin?.permission) throw MaskTransformer.refusal(origin);
}

function refusePlainValues({ entity, metadata }: InsertEvent<object> | UpdateEvent<object>): void {
  if (!entity) return;
  for (const column of metadata.columns)
    if (column.transformer) refusePlainValue(column, column.getEntityValue(entity));
}

export const plainValueGuard: EntitySubscriberInterface<object> = {
  beforeInsert: refusePlainValues,
  beforeUpdate: refusePlainValues,
};
