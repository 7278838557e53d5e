import { Injectable } from '@nestjs/common';
import {
  containsText,
  Problem,
  readKey,
  type Resource,
  ResourceGate,
  Resources,
  sql,
  type Sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import type { Choice } from '../../../core/src/api.js';
import type { ModelField } from '../../../core/src/internal.js';
import type { OptionJson } from '../api.js';
import { collectionsOf } from '../collections/kinds.js';
import { isRelation } from '../query/source.js';
import { RecordReader } from './record-reader.js';

const MATCHES = 20;
const WHOLE_LIST = 500;

/** The records that the actor may point a relation to. */
@Injectable()
export class RelationOptions {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly translator: Translator,
    private readonly gate: ResourceGate,
    private readonly reader: RecordReader,
  ) {}

  search(resource: Resource, name: string, words: string, ids?: readonly string[]): Promise<OptionJson[]> {
    const field = resource.field(name);
    const inCollections = new Map(collectionsOf(resource).flatMap((each) => [...each.targets]));
    const entity = field && isRelation(field) ? field.column.target : inCollections.get(name);
    if (!entity) throw Problem.notFound();
    const target = this.resources.of<Record<string, unknown>>(entity);
    if (target.declaration.asksReason) this.gate.enter(target, 'read');
    const keys = ids?.flatMap((id) => readKey(id, target.key) ?? []);
    return keys
      ? this.find(target, words, WHOLE_LIST, sql`${target.id()} = ANY(${keys})`)
      : this.find(target, words, MATCHES);
  }

  /** The values of a choice, or the records behind `asCode` or `choicesFrom`, with their labels. */
  async choicesOf(field: ModelField): Promise<Choice[] | undefined> {
    const { locale } = this.unit.call;
    if (!field.asCode && !field.choicesFrom)
      return field.choices?.map((value) => ({
        value,
        label: this.translator.choiceLabel(locale, field, value),
        hint: this.translator.find(locale, `hint.${field.model}.${field.name}.${value}`),
      }));
    const target = this.resources.of<Record<string, unknown>>(field.choicesFrom?.() ?? field.column.target!);
    const options = await this.find(target, '', WHOLE_LIST);
    return options.map(({ id, label }) => ({ value: String(id), label }));
  }

  private async find(
    target: Resource,
    words: string,
    limit: number,
    among: Sql | true = true,
  ): Promise<OptionJson[]> {
    const { actor, locale } = this.unit.call;
    const language = this.translator.languageOf(locale);
    const label = target.label(language);
    // One row more, in case the last one's namesake comes next.
    const rows = await this.unit.read<Required<OptionJson>>(sql`
      SELECT ${target.id()} AS id, ${label} AS label, ${this.detailOf(target, language)} AS detail
      FROM ${target.from()}
      WHERE ${sql.and(target.pickable(actor), among, words === '' || containsText(label, words))}
      ORDER BY 2, 1 LIMIT ${limit + 1}`);
    const options = rows.slice(0, limit).map(({ detail, ...option }, index) => {
      const hasNamesake = [rows[index - 1], rows[index + 1]].some((other) => other?.label === option.label);
      return hasNamesake && detail ? { ...option, detail } : option;
    });
    for (const { id } of options) this.reader.logged.record(target.model.name, id);
    return options;
  }

  private detailOf(target: Resource, language: string): Sql {
    const parts = (target.declaration.distinguishBy ?? []).map((name) => {
      const field = target.field(name)!;
      const value = target.value(field, this.unit.actor);
      if (!isRelation(field)) return sql`${value}::text`;
      const related = this.resources.targetOf(field);
      return sql`(SELECT ${related.label(language, 'related')} FROM ${related.from('related')}
        WHERE ${related.id('related')} = ${value})`;
    });
    return sql`array_to_string(ARRAY[${sql.join(parts)}]::text[], ', ')`;
  }
}
