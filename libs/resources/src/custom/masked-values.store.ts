import { Injectable } from '@nestjs/common';
import { Contributes, type Model, Models } from 'keelson/core';
import {
  type Batch,
  Cipher,
  countByKey,
  EncryptedStore,
  keyIdIn,
  keyIdSql,
  quoteIdentifier,
  reencrypt,
  rewriteColumn,
  type RunSql,
  Secrets,
} from '../../../core/src/internal.js';

/** The ciphertexts of masked fields that admins added, for `keelson keys` to count and rotate. */
@Injectable()
@Contributes(EncryptedStore)
export class MaskedValuesStore implements EncryptedStore {
  readonly name = 'added fields';
  private readonly models: readonly Model[];

  constructor(
    models: Models,
    private readonly secrets: Secrets,
  ) {
    this.models = models.all.filter(({ custom }) => custom);
  }

  async count(run: RunSql): Promise<Map<string, number>> {
    const selects = this.models.map(
      (model) => `SELECT key FROM ${model.table}, LATERAL (${keysIn(model)}) AS used`,
    );
    return selects.length > 0 ? countByKey(run, selects.join(' UNION ALL ')) : new Map<string, number>();
  }

  async batches(run: RunSql, which: 'all' | 'plain'): Promise<Batch[]> {
    const batches: Batch[][] = [];
    for (const model of which === 'all' ? this.models : []) {
      const { name } = model.custom!;
      const cipher = new Cipher(this.secrets, { table: model.tableName, column: name });
      const where = `'${this.secrets.current().id}' <> ANY (${keysIn(model)})`;
      const target = { table: model.table, column: quoteIdentifier(name), type: 'jsonb', where };
      batches.push(await rewriteColumn(run, target, (stored) => rotated(cipher, stored)));
    }
    return batches.flat();
  }
}

function keysIn({ custom }: Model): string {
  return `SELECT ${keyIdSql('(value ->> 0)')} AS key FROM jsonb_each(${quoteIdentifier(custom!.name)})
    WHERE jsonb_typeof(value) = 'array'`;
}

/** Nothing if all that is left under an old key is damaged, or the rotation would never end. */
function rotated(cipher: Cipher, stored: string): string | undefined {
  const values = JSON.parse(stored) as Record<string, unknown>;
  let changed = false;
  for (const [key, value] of Object.entries(values)) {
    const [old] = Array.isArray(value) ? (value as string[]) : [];
    const next = old && keyIdIn(old) !== cipher.secrets.current().id && reencrypt(cipher, old);
    if (next) [values[key], changed] = [[next], true];
  }
  return changed ? JSON.stringify(values) : undefined;
}
