import type { CustomFieldType, MaskStyle } from '../api.js';
import { Cipher } from '../encryption/cipher.js';
import { CipherTransformer } from '../encryption/cipher-transformer.js';
import { type TextCodec, textCodecs } from '../encryption/text-codecs.js';
import type { Secrets } from '../keys/secrets.js';
import { moneyTransformer } from './decorators.js';
import type { Column, ColumnKind, ColumnMetadata, Field, Model } from './model.js';

/** A field as an admin describes it. */
export interface FieldDefinition {
  readonly id: number;
  readonly name: string;
  readonly label: string;
  readonly type: CustomFieldType;
  readonly choices: readonly string[] | null;
  readonly required: boolean;
  readonly personal: boolean;
  readonly mask: MaskStyle | null;
  readonly permission: string | null;
  readonly archived: boolean;
}

const asJson: TextCodec = { format: JSON.stringify, parse: JSON.parse };

const forms: Record<CustomFieldType, { kind: ColumnKind; sqlType: string; maxLength?: number }> = {
  text: { kind: 'text', sqlType: 'text', maxLength: 500 },
  longText: { kind: 'text', sqlType: 'text', maxLength: 10_000 },
  number: { kind: 'number', sqlType: 'numeric' },
  money: { kind: 'money', sqlType: 'jsonb' },
  date: { kind: 'date', sqlType: 'date' },
  boolean: { kind: 'boolean', sqlType: 'boolean' },
  choice: { kind: 'choice', sqlType: 'text' },
};

/** Describes an added field as a declared one would be, so that the same code reads, checks and shows both. */
export function describeAdded(model: Model, definition: FieldDefinition, secrets: Secrets): Field {
  const { label, type, choices, required, personal, archived } = definition;
  const column = columnOf(model, definition, secrets);
  return {
    name: column.field,
    model: model.name,
    kind: column.kind,
    column,
    label,
    archived,
    personal,
    required,
    choices: choices ?? undefined,
    maxLength: forms[type].maxLength,
    multiline: type === 'longText',
    section: 'custom',
  };
}

/** Replaces a model's added fields. Pass the archived ones too: erasure and the trail still need them. */
export function setAdded(model: Model, added: readonly Field[]): void {
  const active = added.filter(({ archived }) => !archived);
  const isDeclared = (field: object): boolean => !model.added.includes(field as Field);
  Object.assign(model, {
    fields: [...model.fields.filter(isDeclared), ...active],
    allFields: [...model.allFields.filter(isDeclared), ...active],
    added,
  });
}

/** Every field that may hold a value: the archived ones too. */
export function storedFields({ fields, added }: Model): Field[] {
  return [...fields, ...added.filter(({ archived }) => archived)];
}

/** The columns that the added fields in use have in place of real ones. */
export function addedColumns({ added }: Model): Column[] {
  return added.filter(({ archived }) => !archived).map(({ column }) => column);
}

function columnOf(model: Model, definition: FieldDefinition, secrets: Secrets): Column {
  const { id, name: key, type, required, mask: style, permission } = definition;
  const host = model.custom!;
  const field = `${host.field}.${key}`;
  const { kind, sqlType: plainType } = forms[type];
  const mask = style ? { model: model.name, field, style, permission: permission ?? '' } : undefined;
  const sqlType = mask ? 'text' : plainType;
  const codec = textCodecs[kind === 'money' ? kind : plainType] ?? asJson;
  const transformer = mask
    ? new CipherTransformer(
        { model: model.name, field, lookup: false, codec, mask },
        new Cipher(secrets, { table: model.tableName, column: `${host.name}.${key}`, mask: mask.style }),
      )
    : kind === 'money'
      ? moneyTransformer
      : undefined;
  const metadata = { type: sqlType, isNullable: !required, isSelect: true, default: undefined, transformer };
  return {
    property: field,
    field,
    // It changes with the form of the values, so that undo never takes an old value for one of the new form.
    name: `custom_${id}_${type}${mask ? '_masked' : ''}`,
    added: { host, key },
    kind,
    sqlType,
    mask,
    encrypted: mask && { lookup: false, type: plainType },
    currency: kind === 'money' ? 'EUR' : undefined,
    metadata: { ...host.metadata, ...metadata } as ColumnMetadata,
  };
}
