import { Injectable } from '@nestjs/common';
import { type Resource, Resources, sql, Translator, UnitOfWork } from 'keelson/core';
import { Employee } from '../people/employee.entity.js';

type Row = Record<string, unknown>;
type Field = Resource['fields'][number];

/** A change that has not been made. It creates a record if there is none, and deletes it if there are no values. */
export interface Proposal {
  readonly resource: Resource;
  readonly record?: Row;
  /** By field name. */
  readonly values?: Row;
  readonly effectiveOn?: string;
}

/** Puts a proposal into words, in the requester's language: one line for each field. */
@Injectable()
export class Summaries {
  constructor(
    private readonly resources: Resources,
    private readonly translator: Translator,
    private readonly unit: UnitOfWork,
  ) {}

  async of({ resource, record, values }: Proposal): Promise<string> {
    const lines: string[] = [];
    if (resource.model.name !== Employee.name) {
      const label = record ? await this.labelOf(resource, record.id) : '';
      const operation = !record ? 'create' : values ? 'update' : 'delete';
      lines.push(
        this.say(`change_request.${operation}`, { model: this.say(`model.${resource.model.name}`), label }),
      );
    }
    for (const field of resource.fields.filter(
      ({ name, kind }) => kind !== 'files' && (!values || name in values),
    )) {
      const states = [
        ...(record ? [record[field.column.property]] : []),
        ...(values ? [values[field.name]] : []),
      ];
      const texts: string[] = [];
      for (const value of states) texts.push(await this.textOf(resource, field, value));
      lines.push(`${this.translator.fieldLabel(this.unit.call.locale, field)}: ${texts.join(' → ')}`);
    }
    return lines.join('\n');
  }

  /** A masked value prints as its mask. */
  private async textOf(resource: Resource, field: Field, value: unknown): Promise<string> {
    if (value == null) return this.say('change_request.empty');
    if (field.kind === 'relation') return this.labelOf(this.resources.targetOf(field), value);
    if (typeof value === 'boolean') return this.say(`change_request.${value}`);
    const texts = [value].flat().map(String);
    const choice = (text: string): string => this.say(`choice.${resource.model.name}.${field.name}.${text}`);
    return (field.choices ? texts.map(choice) : texts).join(', ');
  }

  private async labelOf(resource: Resource, id: unknown): Promise<string> {
    const label = resource.label(this.translator.languageOf(this.unit.call.locale));
    const [row] = await this.unit.query<{ label: string }>(
      sql`SELECT ${label} AS label FROM ${resource.from()} WHERE ${resource.id()} = ${id}`,
    );
    return row?.label ?? '';
  }

  private say(key: string, params?: Record<string, string>): string {
    return this.translator.translate(this.unit.call.locale, key, params);
  }
}
