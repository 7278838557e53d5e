import { Injectable } from '@nestjs/common';
import { type Call, Connections, Contributes, Models, prepared, sql, UnitObserver } from 'keelson/core';
import {
  anonymous,
  describeAdded,
  type ModelField,
  Secrets,
  setAdded,
  SharedWrite,
} from '../../../core/src/internal.js';
import type { CustomField } from './custom-field.entity.js';

/**
 * Keeps the models' added fields as the database has them. It looks before each unit of work, so that a change holds
 * at once in every process. Calls that arrive together share one query.
 */
@Injectable()
@Contributes(UnitObserver)
export class Definitions implements UnitObserver {
  private readonly looks = new SharedWrite<void>(() => this.load());
  private stamp = '';
  /** By id and version. Work in progress compares fields by identity, so an unchanged one is kept. */
  private fields = new Map<string, ModelField>();

  constructor(
    private readonly connections: Connections,
    private readonly models: Models,
    private readonly secrets: Secrets,
  ) {}

  async beforeWork({ actor }: Call): Promise<void> {
    if (actor !== anonymous) await this.looks.add();
  }

  private async load(): Promise<void> {
    const [changed] = await this.connections.query<{ stamp: string; all: CustomField[] | null }>(
      prepared(sql`
        SELECT stamp, (SELECT json_agg(field ORDER BY id) FROM keelson_custom_fields AS field) AS all
        FROM (SELECT concat_ws(' ', count(*), sum(id), sum(version)) AS stamp FROM keelson_custom_fields) AS now
        WHERE stamp <> ${this.stamp}`),
    );
    if (!changed) return;
    const fields = new Map<string, ModelField>();
    for (const model of this.models.all.filter(({ custom }) => custom)) {
      const own = (changed.all ?? []).filter((definition) => definition.model === model.name);
      setAdded(
        model,
        own.map((definition) => {
          const key = `${definition.id} ${definition.version}`;
          const field = this.fields.get(key) ?? describeAdded(model, definition, this.secrets);
          fields.set(key, field);
          return field;
        }),
      );
    }
    [this.fields, this.stamp] = [fields, changed.stamp];
  }
}
