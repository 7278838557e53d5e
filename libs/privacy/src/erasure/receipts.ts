import { Injectable } from '@nestjs/common';
import { Clock, Models, sql, Translator, UnitOfWork } from 'keelson/core';
import type { ErasureItem, ErasureItemJson, ReceiptJson } from '../api.js';
import type { Person } from '../people/person.js';

interface ReceiptRow {
  entry_id: string;
  erased_at: Date;
  erased_by: string;
  items: ErasureItem[];
}

/** The proof of an erasure: what went and what stayed, in counts and field names. */
@Injectable()
export class Receipts {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly translator: Translator,
    private readonly clock: Clock,
    private readonly models: Models,
  ) {}

  async issue(person: Person, entry: string, items: readonly ErasureItem[]): Promise<ReceiptJson> {
    const [row] = await this.unit.query<ReceiptRow>(sql`
      INSERT INTO keelson_privacy_receipts (entry_id, model, record, erased_at, erased_by, items)
      VALUES (${entry}, ${person.resource.model.name}, ${person.id}, ${this.clock.now()}, ${this.unit.actor.name},
        ${JSON.stringify(items)})
      RETURNING *`);
    return this.toJson(person, row as ReceiptRow);
  }

  async of(person: Person): Promise<ReceiptJson[]> {
    const rows = await this.unit.read<ReceiptRow>(sql`
      SELECT * FROM keelson_privacy_receipts
      WHERE model = ${person.resource.model.name} AND record = ${person.id} ORDER BY entry_id DESC`);
    return rows.map((row) => this.toJson(person, row));
  }

  label(items: readonly ErasureItem[]): Pick<ReceiptJson, 'erased' | 'kept'> {
    const labelled = items.map((item): ErasureItemJson => ({ ...item, labels: this.labelsOf(item) }));
    return {
      erased: labelled.filter(({ outcome }) => outcome !== 'kept'),
      kept: labelled.filter(({ outcome }) => outcome === 'kept'),
    };
  }

  private labelsOf({ name, source, outcome, fields }: ErasureItem): ErasureItemJson['labels'] {
    const { locale } = this.unit.call;
    const text = (key: string): string => this.translator.translate(locale, key);
    const why = this.translator.find(locale, `privacy.keep.${name}`) ?? text('privacy.keep');
    return {
      name: text(source === 'model' ? `model.${name}` : `eraser.${name}`),
      fields: fields.map(
        (field) =>
          this.translator.pathLabel(locale, this.models.find(name), field) ?? text(`field.${name}.${field}`),
      ),
      why: outcome === 'kept' ? why : undefined,
    };
  }

  private toJson({ resource, id }: Person, row: ReceiptRow): ReceiptJson {
    const erasedAt = row.erased_at.toISOString();
    return {
      resource: resource.name,
      id,
      entry: row.entry_id,
      erasedAt,
      erasedBy: row.erased_by,
      ...this.label(row.items),
    };
  }
}
