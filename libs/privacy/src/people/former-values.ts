import { Injectable } from '@nestjs/common';
import { type Sql, sql, UnitOfWork } from 'keelson/core';
import { isAbout, Mentions, type Pruning } from '../../../audit/src/internal.js';
import { decryptText, Secrets } from '../../../core/src/internal.js';
import type { PersonKey } from './person.js';

/**
 * Salted digests of the masked identifiers that people used to have, which a trigger stores. They let an erasure
 * recognise such a value in free text, although neither the record nor the trail contains it. A digest of an id can be
 * guessed, so an encrypted field keeps its former ciphertexts instead.
 */
@Injectable()
export class FormerValues {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly secrets: Secrets,
  ) {}

  /** The person's former values of an encrypted field. */
  encrypted(person: PersonKey, field: string): Promise<string[]> {
    return this.decrypted(sql`${areTheirs(person)} AND field = ${field}`);
  }

  /** Returns the texts that were once this person's value. */
  wereTheirs(person: PersonKey, texts: readonly string[]): Promise<string[]> {
    return this.recognise(texts, areTheirs(person));
  }

  wereSomeoneElses(person: PersonKey, texts: readonly string[]): Promise<string[]> {
    return this.recognise(texts, sql`NOT (${areTheirs(person)})`);
  }

  async count(person: PersonKey, field: string): Promise<number> {
    const where = sql`${areTheirs(person)} AND field = ${field}`;
    return (await this.unit.read(sql`SELECT FROM keelson_privacy_former_values WHERE ${where}`)).length;
  }

  async erase(person: PersonKey): Promise<void> {
    await this.unit.query(sql`DELETE FROM keelson_privacy_former_values WHERE ${areTheirs(person)}`);
  }

  /** They expire together with the audit entries of their model. */
  async prune({ before, of, keep = new Map() }: Pruning): Promise<void> {
    const ofModel = 'model' in of ? sql`model = ${of.model}` : sql`model <> ALL (${of.except})`;
    await this.unit.query(sql`
      DELETE FROM keelson_privacy_former_values WHERE replaced_at < ${before} AND ${ofModel} AND NOT ${isAbout(keep)}`);
  }

  private async recognise(texts: readonly string[], where: Sql): Promise<string[]> {
    const rows = await this.unit.read<{ text: string }>(sql`
      WITH given AS MATERIALIZED (
        SELECT text, keelson_privacy_canonical(text) AS canonical FROM unnest(${texts}::text[]) AS text)
      SELECT DISTINCT text FROM given, keelson_privacy_former_values
      WHERE ${where} AND digest = sha256(salt || canonical)`);
    const former = await this.decrypted(where);
    const isFormer = (text: string): boolean => {
      const mentions = new Mentions([text]);
      return former.some((each) => mentions.areIn(each));
    };
    return [...new Set([...rows.map(({ text }) => text), ...texts.filter(isFormer)])];
  }

  private async decrypted(where: Sql): Promise<string[]> {
    const rows = await this.unit.read<{ ciphertext: string }>(
      sql`SELECT ciphertext FROM keelson_privacy_former_values WHERE ${where} AND ciphertext IS NOT NULL`,
    );
    return rows.flatMap(({ ciphertext }) => decryptText(this.secrets, ciphertext)?.text ?? []);
  }
}

function areTheirs({ resource, id }: PersonKey): Sql {
  return sql`model = ${resource.model.name} AND record = ${id}`;
}
