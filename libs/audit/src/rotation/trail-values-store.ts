import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Contributes } from 'keelson/core';
import {
  type Batch,
  countByKey,
  EncryptedStore,
  inSlices,
  keyIdIn,
  keyIdSql,
  PLAIN,
  reencrypt,
  type RunSql,
  Secrets,
} from '../../../core/src/internal.js';
import { Amendments } from '../amending/amendments.js';
import { Chain } from '../sealing/chain.js';
import { type Diff, EncryptedValues } from '../trail/encrypted-values.js';
import { logRotation } from './log-rotation.js';

const VALUES = `
  FROM keelson_audit_entries, unnest(fields, old_values, new_values) AS change (field, old, new),
    LATERAL (VALUES (old), (new)) AS side (value)
  WHERE model = ANY ($1) AND model || '.' || field = ANY ($2) AND value IS NOT NULL`;

/** The past values of encrypted fields. Each entry is amended, so the trail still verifies. */
@Injectable()
@Contributes(EncryptedStore)
export class TrailValuesStore implements EncryptedStore {
  readonly name = 'audit trail';

  constructor(
    private readonly values: EncryptedValues,
    private readonly chain: Chain,
    private readonly amendments: Amendments,
    private readonly secrets: Secrets,
  ) {}

  count(run: RunSql): Promise<Map<string, number>> {
    return countByKey(run, `SELECT ${keyIdSql('value')} ${VALUES}`, [this.values.models, this.values.fields]);
  }

  async batches(run: RunSql, which: 'all' | 'plain'): Promise<Batch[]> {
    const { models, fields } = this.values;
    if (models.length === 0) return [];
    const stale = which === 'all' ? `<> '${this.secrets.current().id}'` : `= '${PLAIN}'`;
    const entries = await run<{ id: string }>(
      `SELECT DISTINCT id ${VALUES} AND ${keyIdSql('value')} ${stale} ORDER BY id`,
      [models, fields],
    );
    return inSlices(entries.map(({ id }) => id)).map((ids) => (query) => this.rewrite(query, ids));
  }

  private async rewrite(run: RunSql, ids: string[]): Promise<number> {
    await this.chain.lock(run);
    const entries = await run<Diff & { id: string }>(
      'SELECT id, model, fields, old_values, new_values FROM keelson_audit_entries WHERE id = ANY ($1)',
      [ids],
    );
    let count = 0;
    const changed = entries.flatMap((entry) => {
      const next = this.values.mapped(entry, (text, cipher) => {
        const rewritten = keyIdIn(text) === this.secrets.current().id ? undefined : reencrypt(cipher, text);
        if (rewritten) count++;
        return rewritten ?? text;
      });
      return isDeepStrictEqual(next, entry) ? [] : [next];
    });
    if (changed.length === 0) return 0;
    // With the old salt, the sealed digest could confirm a guess at the plain text.
    const store = (): Promise<unknown> =>
      run(
        `UPDATE keelson_audit_entries AS entry
        SET old_values = given.old_values, new_values = given.new_values, salt = gen_random_uuid()
        FROM jsonb_populate_recordset(NULL::keelson_audit_entries, $1) AS given WHERE entry.id = given.id`,
        [JSON.stringify(changed)],
      );
    const cause = await logRotation(run, { entries: changed.length });
    await this.amendments.apply(
      cause,
      changed.map(({ id }) => id),
      store,
      run,
    );
    return count;
  }
}
