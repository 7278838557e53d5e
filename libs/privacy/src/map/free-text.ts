import { type Model, type Sql, sql } from 'keelson/core';
import type { ModelField, RecordText, RowsField } from '../../../core/src/internal.js';
import { keyOf } from './columns.js';

/** A field in which someone may have written about anybody. */
export interface FreeText {
  /** The model whose table has the column. */
  readonly model: Model;
  readonly field: ModelField;
  /** Set if that model is the child rows of another. */
  readonly within?: RowsField;
}

/** A current text, with the row that holds it. */
export interface StoredText extends RecordText {
  readonly source: FreeText;
  readonly row: string;
}

/** Selects `model`, `record` and `field`. A child row's text has the place in its record that the trail gives it. */
export function placeOf({ model, field, within }: FreeText): Sql {
  if (!within)
    return sql`${model.name}::text AS model, ${keyOf(model)} AS record, ${field.name}::text AS field`;
  return sql`${within.model}::text AS model, ${sql.identifier(within.owner.name)}::text AS record,
    ${`${within.name}.`}::text || ${sql.identifier(within.position.name)} || ${`.${field.name}`}::text AS field`;
}
