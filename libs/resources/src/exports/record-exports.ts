import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { AuditTrail } from 'keelson/audit';
import {
  Exporter,
  type ExportFormat,
  type ListQuery,
  Masked,
  Problem,
  type RecordId,
  type Resource,
  ResourceGate,
  sql,
  Translator,
  UnitOfWork,
  valueIn,
} from 'keelson/core';
import { type Collection, isCollection, type ModelField, Secrets } from '../../../core/src/internal.js';
import type { Item } from '../collections/collection-kind.js';
import { collectionNamed } from '../collections/kinds.js';
import { QueryGuard, type QueryPlan } from '../query/query-guard.js';
import { isRelation, type Source } from '../query/source.js';
import { Projection, type Shown } from '../reading/projection.js';
import { RecordReader } from '../reading/record-reader.js';
import { RelationOptions } from '../reading/relation-options.js';
import { cellFormatOf } from './cell-format.js';
import { ExportStates, roundTrips, STATE_COLUMN } from './export-states.js';

type AnyField = ModelField | Collection;

interface ExportRequest {
  query: ListQuery;
  format: ExportFormat;
  columns?: string[];
}

/** Few enough that a batch is garbage before V8 would move it to the old generation, where it would pile up. */
const ROWS_IN_A_READ = 200;
const alreadyLogged: Shown = { record: () => undefined, rawValues: () => undefined };

/** Picks the rows and logs them first, then reads them in short statements while the file goes out. */
@Injectable()
export class RecordExports {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly guard: QueryGuard,
    private readonly gate: ResourceGate,
    private readonly reader: RecordReader,
    private readonly options: RelationOptions,
    private readonly exporter: Exporter,
    private readonly trail: AuditTrail,
    private readonly translator: Translator,
    private readonly secrets: Secrets,
  ) {}

  async send(
    response: Response,
    resource: Resource,
    { query, format, columns }: ExportRequest,
  ): Promise<void> {
    this.gate.enter(resource, 'read');
    const fields = fieldsOf(resource, columns);
    const states = format === 'pdf' ? undefined : this.statesOf(resource, fields, columns);
    const plan = await this.guard.plan(resource, query);
    const ids = await this.idsOf(plan, format);
    if (resource.model.sensitive) {
      const { sort, filters } = query;
      this.trail.noteExport({ model: resource.model.name, format, rows: ids.length, sort, filters }, ids);
    } else
      await this.noteRelated(
        plan,
        resource.fields.filter((field) => fields.includes(field)),
        ids,
      );
    for (const field of fields.filter(isCollection)) await this.noteInCollection(plan.source, field, ids);

    const { locale } = this.unit.call;
    if (plan.ignored.length > 0) response.setHeader('X-Keelson-Ignored', plan.ignored.join(','));
    await this.exporter.send(response, {
      format,
      name: resource.name,
      title: this.translator.translate(locale, `resource.${resource.name}`),
      columns: [
        ...fields.map((field) => ({
          label: this.translator.fieldLabel(locale, field),
          kind: isCollection(field) || field.column.mask ? 'text' : field.kind,
        })),
        ...(states
          ? [{ label: this.translator.translate(locale, 'export.state'), kind: 'text' } as const]
          : []),
      ],
      rows: this.rowsOf(resource, fields, ids, states),
    });
  }

  /** A file that could come back as updates gets a state, unless it was asked for with columns that leave it out. */
  private statesOf(resource: Resource, fields: AnyField[], columns?: string[]): ExportStates | undefined {
    if (!roundTrips(resource) || columns?.includes(STATE_COLUMN) === false) return undefined;
    const states = new ExportStates(resource, this.secrets);
    return states.keys.every((key) => fields.includes(key)) ? states : undefined;
  }

  private async idsOf(
    { source, from, where, orderBy }: QueryPlan,
    format: ExportFormat,
  ): Promise<RecordId[]> {
    const max = this.exporter.rowLimits[format];
    const [{ ids } = { ids: [] }] = await this.unit.read<{ ids: RecordId[] }>(sql`
      SELECT to_json(ARRAY(SELECT ${source.resource.id()} FROM ${from} WHERE ${where} ORDER BY ${orderBy} LIMIT ${max + 1})) AS ids`);
    if (ids.length > max) throw new Problem(422, 'export_too_large', { format: format.toUpperCase(), max });
    return ids;
  }

  /** A file of ordinary records can still name people, through its relations. */
  private async noteRelated({ source }: QueryPlan, fields: ModelField[], ids: RecordId[]): Promise<void> {
    const { resource, resources } = source;
    for (const field of fields.filter(isRelation)) {
      const { name, sensitive } = resources.targetOf(field).model;
      if (!sensitive) continue;
      const { value } = source.own(field);
      const related = await this.unit.read<{ id: RecordId }>(sql`
        SELECT DISTINCT ${value} AS id FROM ${resource.from()} WHERE ${resource.id()} = ANY(${ids}) AND ${value} IS NOT NULL`);
      for (const { id } of related) this.reader.logged.record(name, id);
    }
  }

  /** Showing a collection logs the people whom it names, and that has to come before the file. */
  private async noteInCollection(source: Source, field: Collection, ids: RecordId[]): Promise<void> {
    const { resource, resources, actor } = source;
    const collection = collectionNamed(resource, field.name)!;
    if (![...collection.targets.values()].some((entity) => resources.of(entity).model.sensitive)) return;
    const project = (rows: Source, shown: Shown): Projection => new Projection(rows, shown, false);
    const { select, present } = collection.show({ source, shown: this.reader.logged, project });
    for (let start = 0; start < ids.length; start += ROWS_IN_A_READ) {
      const rows = await this.unit.read<{ id: RecordId; items: Item[] | null }>(sql`
        SELECT ${resource.id()} AS id, ${select} AS items FROM ${resource.from()}
        WHERE ${resource.id()} = ANY(${ids.slice(start, start + ROWS_IN_A_READ)}) AND ${sql.and(resource.visible(field, actor))}`);
      for (const { id, items } of rows) present(items ?? [], id);
    }
  }

  /** Returns the function that turns a value, as the API shows it, into a cell. */
  private async cellOf(resource: Resource, field: AnyField): Promise<(value: unknown) => unknown> {
    if (isCollection(field)) {
      const cell = await collectionNamed(resource, field.name)!.cell({
        format: cellFormatOf(this.unit.call, this.translator),
        cellOf: (inner) => this.cellOf(resource, inner),
      });
      return (items) => cell((items ?? []) as Item[]) || null;
    }
    const labels = new Map((await this.options.choicesOf(field))?.map(({ value, label }) => [value, label]));
    const labelled = (value: unknown): unknown =>
      value instanceof Masked ? String(value) : (labels.get(value as string) ?? value);
    return (value) =>
      field.kind === 'choices' && Array.isArray(value) ? value.map(labelled) : labelled(value);
  }

  private async *rowsOf(
    resource: Resource,
    fields: AnyField[],
    ids: RecordId[],
    states?: ExportStates,
  ): AsyncGenerator<unknown[][]> {
    const cells: ((record: Record<string, unknown>) => unknown)[] = [];
    for (const field of fields) {
      const cell = await this.cellOf(resource, field);
      cells.push((record) => cell(valueIn(record, field.name)));
    }
    for (let start = 0; start < ids.length; start += ROWS_IN_A_READ) {
      const batch = ids.slice(start, start + ROWS_IN_A_READ);
      const records = await this.reader.many(
        resource,
        batch,
        (source) => new Projection(source, alreadyLogged, states ? 'wrapped' : false),
      );
      yield records.map((record) => {
        const row = cells.map((cell) => cell(record));
        if (!states) return row;
        // Of a masked value that the actor may not reveal, the state knows only whether there is one.
        const known = fields.flatMap((field, at) =>
          !isCollection(field) && field.column.mask && typeof valueIn(record, field.name) === 'string'
            ? []
            : [[field, row[at]] as const],
        );
        return [...row, states.write(record, new Map(known))];
      });
    }
  }
}

/** By default, all fields; where the file could be imported back, only the writable ones. */
function fieldsOf(resource: Resource, names?: string[]): AnyField[] {
  const { allFields } = resource.model;
  if (!names) return allFields.filter((field) => !(field.readOnly && roundTrips(resource)));
  return [...new Set(names)]
    .filter((name) => name !== STATE_COLUMN)
    .map((name) => {
      const field = allFields.find((each) => each.name === name);
      if (!field) throw Problem.invalid({ field: name, code: 'unknown_field' });
      return field;
    });
}
