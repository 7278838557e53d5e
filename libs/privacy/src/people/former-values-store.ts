import { Injectable } from '@nestjs/common';
import { Contributes, Models } from 'keelson/core';
import { type Batch, ColumnStore, EncryptedStore, type RunSql, Secrets } from '../../../core/src/internal.js';

/** The former values of encrypted fields. Digests from before a field was encrypted could be guessed, so they go. */
@Injectable()
@Contributes(EncryptedStore)
export class FormerValuesStore extends ColumnStore {
  constructor(
    secrets: Secrets,
    private readonly models: Models,
  ) {
    super(secrets, { table: 'keelson_privacy_former_values', column: 'ciphertext' });
  }

  override async batches(run: RunSql, which: 'all' | 'plain'): Promise<Batch[]> {
    const fields = this.models.all.flatMap(({ name, fields }) =>
      fields.filter(({ column }) => column.encrypted).map((field) => `${name}.${field.name}`),
    );
    const guessable = `keelson_privacy_former_values WHERE digest IS NOT NULL AND model || '.' || field = ANY ($1)`;
    const batches = await super.batches(run, which);
    if ((await run(`SELECT FROM ${guessable} LIMIT 1`, [fields])).length === 0) return batches;
    return [...batches, (query) => query(`DELETE FROM ${guessable}`, [fields]).then(() => 0)];
  }
}
