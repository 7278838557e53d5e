import { randomUUID } from 'node:crypto';
import { type Model, type RecordJson, type Resource, valueIn } from 'keelson/core';
import type { Route } from '../../../core/src/internal.js';
import { pickersOf } from '../../../resources/src/internal.js';
import { sampleUpload } from './file-check.js';
import { importFor, maskedPathsOf } from './masked-paths.js';
import type { Planted } from './planting.js';
import { sampleOf } from './sample-body.js';
import type { Visitor } from './visitor.js';

export interface SweepRequest {
  /** Values for the route's `:parameters`. */
  readonly params?: Readonly<Record<string, unknown>>;
  readonly query?: string;
  readonly body?: unknown;
}

type Row = Record<string, unknown>;

const RECORDS_TO_TRY = 2;

/** Works out calls that a route is likely to accept for one user, and some that it must refuse. */
export class SweepRequests {
  private readonly lists = new Map<string, Row[]>();
  private readonly created = new Map<Resource, Row[]>();

  constructor(
    private readonly visitor: Visitor,
    private readonly resources: readonly Resource[],
    private readonly planted: Planted[],
  ) {}

  /** Keeps a record that the sweep made, which nothing points to and so can be deleted. */
  remember(resource: Resource, record: Row): void {
    this.created.set(resource, [...(this.created.get(resource) ?? []), record]);
  }

  async for(route: Route): Promise<SweepRequest[]> {
    const { resource, method, path } = route;
    if (`${method} ${path}` === 'POST /_keelson/reveal') return this.reveals();
    const targets = await this.targets(route);
    const generated = resource && (await this.forResource(route, resource, targets));
    if (generated) return generated;
    const body = method === 'GET' || method === 'DELETE' ? undefined : sampleOf(route.body);
    const query = new URLSearchParams(sampleOf(route.query) as Record<string, string>).toString();
    const isExport = route.response === 'file' && route.listParameters?.includes('format');
    // Every format is given the same cells, so the slow ones are tried where there is most to hide.
    const formats = resource && hasMasks(resource.model) ? ['csv', 'xlsx', 'pdf'] : ['csv'];
    const queries = isExport ? formats.map((format) => `format=${format}`) : [query];
    return targets.flatMap((params) => queries.map((each) => ({ params, body, query: each })));
  }

  private async forResource(
    { method, path }: Route,
    resource: Resource,
    targets: Row[],
  ): Promise<SweepRequest[] | undefined> {
    const [first = {}] = await this.list(`/${resource.route}`);
    const masked = maskedPathsOf(this.planted, resource);
    const hidden = Object.fromEntries(
      this.planted
        .filter(({ model }) => model === resource.model)
        .map(({ column, valueAt }) => [column.field, valueAt(999)]),
    );
    const renamed = resource.labelField && {
      [resource.labelField.name]: `Changed ${randomUUID().slice(0, 8)}`,
    };
    const operation = `${method} ${path.slice(resource.route.length + 1)}`;
    if (operation.includes('/:id/files/')) return this.forFiles(method, resource);
    if (operation.startsWith('POST /import')) return [{ body: importFor(resource, first) }];
    switch (operation) {
      case 'GET ':
        return [
          'total=true',
          ...masked.slice(0, 2).map((each) => `sort=${each.path}&group=${each.path}&limit=1`),
        ].map((query) => ({ query }));
      case 'GET /options/:field':
        return pickersOf(resource).map((field) => ({ params: { field } }));
      case 'POST ':
        // The plain copy runs into the unique constraints.
        return [first, { ...first, ...hidden }, copyOf(resource, first)].map((body) => ({ body }));
      case 'PATCH /:id':
        return targets.flatMap((params) =>
          [{}, hidden, renamed].map((values) => ({ params, body: { version: params.version, ...values } })),
        );
      case 'DELETE /:id':
        return [...(this.created.get(resource) ?? []), ...targets].map((params) => ({ params }));
      case 'POST /bulk/preview':
      case 'POST /bulk': {
        const { name = '' } = resource.fields.find(({ readOnly }) => !readOnly) ?? {};
        return [{ [name]: first[name] ?? null }, hidden].map((values) => ({
          body: { action: 'update', ids: [first.id], values },
        }));
      }
      default:
        return undefined;
    }
  }

  private async forFiles(method: string, { fields, route }: Resource): Promise<SweepRequest[]> {
    const requests: SweepRequest[] = [];
    for (const { name: field, column } of fields.filter(({ kind }) => kind === 'files')) {
      const all = (await this.visitor.items(
        `/${route}?filter[${field}][empty]=false&limit=500`,
      )) as RecordJson[];
      const records = all.filter(({ _can }) => method === 'GET' || _can.attach?.includes(field));
      for (const record of records.slice(0, RECORDS_TO_TRY)) {
        const params = { id: record.id, field, fileId: (record[field] as Row[])[0]?.id };
        const bodies: Row = { POST: sampleUpload(column.files?.types), PATCH: { shared: true } };
        requests.push({ params, body: bodies[method] });
      }
    }
    return requests;
  }

  /** Values for a route's parameters: its resource's records, every resource's, or those of the list above it. */
  private async targets({ resource, path }: Route): Promise<Row[]> {
    if (!path.includes(':')) return [{}];
    if (resource) return [...(this.created.get(resource) ?? []), ...(await this.list(`/${resource.route}`))];
    if (!path.includes(':resource')) return this.list(path.slice(0, path.indexOf('/:')));
    const targets: Row[] = [];
    for (const { name, route } of this.resources)
      targets.push(...(await this.list(`/${route}`)).slice(0, 1).map(({ id }) => ({ resource: name, id })));
    return targets;
  }

  private async reveals(): Promise<SweepRequest[]> {
    const requests: SweepRequest[] = [];
    for (const { name, route, fields } of this.resources) {
      const masked = fields.filter(({ column }) => column.mask);
      for (const { id } of masked.length > 0 ? await this.list(`/${route}`) : []) {
        requests.push(...masked.map((field) => ({ body: { resource: name, id, field: field.name } })));
      }
    }
    for (const resource of this.resources) requests.push(...(await this.revealsInRows(resource)));
    return requests;
  }

  private async revealsInRows({ name: resource, route, model }: Resource): Promise<SweepRequest[]> {
    const masked = model.collections.flatMap(({ name: rows, table }) =>
      table.fields.filter(({ column }) => column.mask).map(({ name }) => ({ rows, name })),
    );
    return (masked.length > 0 ? await this.list(`/${route}`) : []).flatMap((record) =>
      masked.flatMap(({ rows, name }) =>
        ((record[rows] ?? []) as Row[]).slice(0, 1).map((row) => ({
          body: { resource, id: record.id, field: `${rows}.${String(row.id)}.${name}` },
        })),
      ),
    );
  }

  private async list(path: string): Promise<Row[]> {
    if (!this.lists.has(path))
      this.lists.set(path, (await this.visitor.items(path)).slice(0, RECORDS_TO_TRY));
    return this.lists.get(path) ?? [];
  }

  /** Call it after writes, which leave the versions that were listed stale. */
  forget(resource?: Resource): void {
    if (resource) this.lists.delete(`/${resource.route}`);
    else this.lists.clear();
  }
}

function hasMasks({ fields, collections }: Model): boolean {
  return fields.some(({ column }) => column.mask) || collections.some(({ table }) => hasMasks(table));
}

/** A new record like this one, without its masks and with other text where text must be unique. */
function copyOf({ fields, model }: Resource, record: Row): Row {
  const unique = model.metadata.uniques.flatMap(({ columns }) => columns);
  const entries = fields
    .filter(({ column }) => !column.mask)
    .map(({ name, kind, column }) => {
      const mustDiffer = kind === 'text' && (column.metadata.isPrimary || unique.includes(column.metadata));
      return [name, mustDiffer ? `copy${randomUUID().slice(0, 8)}` : valueIn(record, name)];
    });
  return Object.fromEntries([
    ...entries,
    ...model.collections.map(({ name }) => [name, record[name]]),
  ]) as Row;
}
