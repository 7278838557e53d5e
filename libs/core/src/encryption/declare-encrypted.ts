import { Column, type ColumnOptions, Index } from 'typeorm';
import { declareColumn } from '../models/declarations.js';
import { SetupError } from '../problems/setup-error.js';
import { type CipherOptions, CipherTransformer } from './cipher-transformer.js';
import { textCodecs } from './text-codecs.js';

/** For decorators: maps a property to a column of ciphertexts. */
export function declareEncrypted(
  prototype: object,
  field: string,
  { type: given, length, ...column }: ColumnOptions,
  { lookup, mask }: Pick<CipherOptions, 'lookup' | 'mask'>,
): void {
  const model = prototype.constructor.name;
  const type = given === String ? 'varchar' : String(given);
  const codec = textCodecs[type];
  const refusal = (why: string): SetupError => new SetupError(`${model}.${field} is encrypted, so ${why}.`);
  if (!codec || column.array) throw refusal('its type must be text, varchar, date or money');
  if (column.primary || column.default !== undefined)
    throw refusal('it can neither be a key nor have a default');
  if (column.unique && !lookup) throw refusal('it needs "lookup: true" to be unique');

  declareColumn(prototype, field, { encrypted: { lookup, type, length: Number(length) || undefined } });
  const transformer = new CipherTransformer({ model, field, lookup, codec, mask });
  const keepsType = /char/.test(type) && length === undefined;
  Column({ ...column, type: keepsType ? 'varchar' : 'text', transformer })(prototype, field);
  if (lookup && !column.unique) Index()(prototype, field);
}
