import { Inject, Injectable } from '@nestjs/common';
import {
  containsText,
  Problem,
  readKey,
  type Resource,
  Resources,
  type Sql,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { type DeletedRecord, ERASED, PastRecords } from '../../../audit/src/internal.js';
import { columnSql, type ModelField } from '../../../core/src/internal.js';
import type { PersonJson, PersonRef } from '../api.js';
import { DataMap } from '../map/data-map.js';
import { PRIVACY_OPTIONS, type PrivacySettings } from '../privacy.options.js';
import { identifyingFields, type Person } from './person.js';

const MATCHES_A_RESOURCE = 20;

/** Finds people, whatever a resource's scope says: a request must be answered in full. */
@Injectable()
export class People {
  constructor(
    @Inject(PRIVACY_OPTIONS) private readonly options: PrivacySettings,
    private readonly unit: UnitOfWork,
    private readonly map: DataMap,
    private readonly resources: Resources,
    private readonly past: PastRecords,
    private readonly translator: Translator,
  ) {}

  /** By name, or by another plain field that identifies them. */
  async search(words: string): Promise<Person[]> {
    const found: Person[] = [];
    for (const resource of this.map.people) {
      const plain = identifyingFields(resource).filter((field) => !field.column.mask);
      const texts = [this.labelOf(resource), ...plain.map((field) => columnSql(field.column, 'record'))];
      found.push(...(await this.select(resource, sql.or(...texts.map((text) => containsText(text, words))))));
      const { model, labelField } = resource;
      const deleted = labelField
        ? await this.past.deletedContaining(model.name, labelField.name, words, MATCHES_A_RESOURCE)
        : [];
      found.push(...deleted.map((record) => fromTrail(resource, record)));
    }
    return found;
  }

  /** Throws a 404 for someone whom neither their table nor the trail knows. */
  async get({ resource: name, id }: PersonRef): Promise<Person> {
    const resource = this.map.peopleNamed(name);
    const key = readKey(id, resource.key);
    if (key === undefined) throw Problem.notFound();
    const [person] = await this.select(resource, sql`${resource.id()} = ${key}`);
    if (person) return person;
    const deleted = await this.past.deleted(resource.model.name, String(key));
    if (!deleted) throw Problem.notFound();
    return fromTrail(resource, deleted);
  }

  /** Like `get`, but refuses the officer's own record: the desk reaches what is closed to them, such as a case. */
  async getOther(ref: PersonRef): Promise<Person> {
    const person = await this.get(ref);
    if (this.isSelf({ ...ref, id: person.id })) throw new Problem(409, 'own_file');
    return person;
  }

  isSelf({ resource, id }: PersonRef): boolean {
    const self = this.options.self?.(this.unit.actor);
    return self?.resource === resource && self.id === id;
  }

  /** Locks the person until the transaction ends, so that a hold, an erasure and a save cannot overlap. */
  async lock({ resource, id }: Person): Promise<void> {
    // The advisory lock covers a deleted person, who has no row to lock.
    await this.unit.query(sql`SELECT pg_advisory_xact_lock(hashtext('keelson.privacy'), hashtext(${id}))`);
    await this.unit.query(sql`SELECT FROM ${resource.from()} WHERE ${resource.id()} = ${id} FOR UPDATE`);
  }

  toJson({ resource, ...person }: Person): PersonJson {
    const type = this.translator.translate(this.unit.call.locale, `model.${resource.model.name}`);
    return { ...person, resource: resource.name, type };
  }

  private async select(resource: Resource, where: Sql): Promise<Person[]> {
    const details = resource.fields
      .filter((field) => field !== resource.labelField && field.inGrid !== false)
      .filter(({ column }) => !column.mask && !column.encrypted)
      .flatMap((field) => this.detailOf(field) ?? [])
      .slice(0, 3);
    const rows = await this.unit.read<Pick<Person, 'id' | 'label' | 'details'>>(
      sql`SELECT ${resource.id()}::text AS id, ${this.labelOf(resource)} AS label,
          array_remove(ARRAY[${sql.join(details)}]::text[], NULL) AS details
        FROM ${resource.from()} WHERE ${where} ORDER BY label, id LIMIT ${MATCHES_A_RESOURCE}`,
    );
    return rows.map((row) => ({ ...row, resource, deleted: false }));
  }

  private detailOf(field: ModelField): Sql | undefined {
    const value = columnSql(field.column, 'record');
    if (field.kind === 'text' && !field.multiline) return sql`${value}::text`;
    const target = field.kind === 'relation' ? this.resources.targetOf(field) : undefined;
    // Another person's name would be a read of them.
    if (!target || target.model.sensitive) return undefined;
    return sql`(SELECT ${this.labelOf(target, 'related')} FROM ${target.from('related')} WHERE ${target.id('related')} = ${value})`;
  }

  private labelOf(resource: Resource, alias?: string): Sql {
    return resource.label(this.translator.languageOf(this.unit.call.locale), alias);
  }
}

function fromTrail(resource: Resource, { id, values }: DeletedRecord): Person {
  return {
    resource,
    id,
    label: values[resource.labelField?.name ?? ''] ?? ERASED,
    details: [],
    deleted: true,
  };
}
