import { type Model, SetupError } from 'keelson/core';
import {
  type Collection,
  type ModelColumn,
  type ModelField,
  storedFields,
} from '../../../core/src/internal.js';
import type { ModelPolicy } from '../privacy.options.js';
import { columnNamed, holdsText, isPersonal, mayBeEmpty } from './columns.js';

/** A model whose records each belong to one person. */
export interface Holding {
  readonly model: Model;
  /** The person's model. It equals `model` for their own record. */
  readonly person: Model;
  /** The column with the person's id. */
  readonly subject: ModelColumn;
  readonly userName?: ModelColumn;
  readonly onErasure: 'delete' | 'blank';
  /** The personal fields that an erasure blanks. */
  readonly erasable: readonly ModelField[];
  /** The personal collections, which an erasure empties. */
  readonly emptied: readonly Collection[];
  /** The personal fields in other collections' rows, which it blanks. */
  readonly erasableInRows: readonly { rows: Collection; field: ModelField }[];
}

export function holdingsIn(models: readonly Model[], policies: Record<string, ModelPolicy>): Holding[] {
  return models
    .filter((model) => model.sensitive ?? policies[model.name])
    .map((model) => describe(model, policies[model.name] ?? {}, models));
}

function describe(model: Model, policy: ModelPolicy, models: readonly Model[]): Holding {
  const property = policy.subject ?? model.sensitive?.subject;
  const subject = columnNamed(model, property) ?? (model.keys[0] as ModelColumn);
  const target = model.sensitive?.of?.() ?? subject.target;
  const person = property ? models.find(({ entity }) => entity === target) : model;
  if (!person)
    throw new SetupError(
      `${model.name}.${property} is not the column of a relation, so its person is unknown. Add "of" to @Sensitive().`,
    );
  const canBlank = ({ column }: ModelField): boolean =>
    !column.metadata.isPrimary && (mayBeEmpty(column) || holdsText(column));
  const collections = model.collections.filter(({ name }) => !policy.keep?.includes(name));
  return {
    model,
    person,
    subject,
    userName: columnNamed(model, policy.userName),
    onErasure: policy.onErasure ?? 'blank',
    // Admins add fields while the app runs.
    get erasable() {
      return storedFields(model).filter(
        (field) => isPersonal(field) && canBlank(field) && !policy.keep?.includes(field.column.property),
      );
    },
    emptied: collections.filter(isPersonal),
    erasableInRows: collections
      .filter((rows) => !isPersonal(rows))
      .flatMap((rows) =>
        rows.table.fields
          .filter((field) => isPersonal(field) && canBlank(field))
          .map((field) => ({ rows, field })),
      ),
  };
}
