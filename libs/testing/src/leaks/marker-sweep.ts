import type { INestApplication } from '@nestjs/common';
import { Connections, Resources } from 'keelson/core';
import { quoteIdentifier, type Route, Routes } from '../../../core/src/internal.js';
import { capturingOutput } from './captured-output.js';
import { checkDownloads, FILE_MARKER, plantFiles } from './file-check.js';
import { maskedColumnsOf, plant, type Planted } from './planting.js';
import { type SweepRequest, SweepRequests } from './sweep-requests.js';
import { type LeakCheckUser, Visitor } from './visitor.js';

export interface MarkerSweepOptions {
  users: readonly LeakCheckUser[];
  /** The ids of people whose records get no markers, because a user may rightly see their values, such as their own. */
  exceptPeople?: readonly string[];
  /** Further calls, by route (`POST /api/claims/:id/pay`), for routes that the sweep cannot work out by itself. */
  requests?: Readonly<Record<string, (visitor: Visitor) => SweepRequest[] | Promise<SweepRequest[]>>>;
  /** Routes that need not respond with 2xx. They are still called and searched. */
  skip?: readonly string[];
  /** Routes that destroy what others need, to be called after all the rest. */
  last?: readonly string[];
  /** What the app has logged, if it writes somewhere else than to the console. */
  logs?: () => string;
  /** Runs after the calls, while output is still captured: the place to drain the job queue. */
  afterCalls?: () => Promise<void>;
}

const METHOD_ORDER = ['GET', 'POST', 'PATCH', 'PUT', 'DELETE'];

/**
 * Plants a marker in every masked field, calls every route as each user, and searches the responses, the logs and
 * the `keelson_*` tables for it. Throws with each leak, and each route that nobody could call. It overwrites and
 * deletes data, so give it a listening app with a database of its own.
 */
export async function sweepForMarkers(
  app: INestApplication,
  options: MarkerSweepOptions,
): Promise<{ routes: number; calls: number }> {
  const sweep = new Sweep(app, options, await app.getUrl());
  sweep.search('the log', (await capturingOutput(() => sweep.run())) + (options.logs?.() ?? ''));
  const faults = sweep.faults();
  if (faults.length > 0) throw new Error(`The marker sweep failed:\n${faults.join('\n')}`);
  return { routes: sweep.routes.length, calls: sweep.calls };
}

class Sweep {
  readonly routes: Route[];
  calls = 0;
  private readonly planted: Planted[];
  private readonly connections: Connections;
  private readonly callers: { visitor: Visitor; requests: SweepRequests }[];
  private readonly leaks = new Set<string>();
  private readonly statuses = new Map<string, Set<number>>();

  constructor(
    private readonly app: INestApplication,
    private readonly options: MarkerSweepOptions,
    url: string,
  ) {
    this.planted = maskedColumnsOf(app);
    this.connections = app.get(Connections);
    this.routes = app
      .get(Routes)
      .all.toSorted((a, b) => METHOD_ORDER.indexOf(a.method) - METHOD_ORDER.indexOf(b.method));
    this.callers = options.users.map((user) => {
      const visitor = new Visitor(url, user);
      return { visitor, requests: new SweepRequests(visitor, app.get(Resources).all, this.planted) };
    });
  }

  async run(): Promise<void> {
    const isLast = (route: Route): boolean => this.options.last?.includes(nameOf(route)) ?? false;
    await plant(this.app, this.planted, { exceptPeople: this.options.exceptPeople });
    const files = await plantFiles(this.app, 'swept');
    for (const { visitor } of this.callers)
      for (const finding of await checkDownloads(visitor, files)) this.leaks.add(finding);
    await this.forceConstraintErrors();
    for (const route of this.routes.filter((each) => !isLast(each) && each.method !== 'DELETE'))
      await this.callAsEveryone(route);
    // The trail and the inbox now hold what the writes left.
    for (const route of this.routes.filter(
      ({ method, resource, response }) => method === 'GET' && !resource && response !== 'file',
    ))
      await this.callAsEveryone(route);
    await this.options.afterCalls?.();
    await this.searchTables();
    for (const route of this.routes.filter((each) => !isLast(each) && each.method === 'DELETE'))
      await this.callAsEveryone(route);
    for (const route of this.routes.filter(isLast)) await this.callAsEveryone(route);
    await this.searchTables();
  }

  search(place: string, text: string): void {
    for (const { model, column, marker } of this.planted) {
      if (marker.test(text)) this.leaks.add(`${model.name}.${column.field} leaks through ${place}`);
    }
  }

  faults(): string[] {
    const unreached = this.routes.map(nameOf).flatMap((name) => {
      const statuses = [...(this.statuses.get(name) ?? [])];
      const isCovered =
        this.options.skip?.includes(name) || statuses.some((status) => status >= 200 && status < 300);
      return isCovered
        ? []
        : [
            `${name} never answered 2xx (${statuses.join(', ') || 'no call could be made'}): add it to "requests" or "skip"`,
          ];
    });
    return [...this.leaks, ...unreached];
  }

  /** A failed CHECK makes PostgreSQL quote the whole row, which is the most that any constraint error can tell. */
  private async forceConstraintErrors(): Promise<void> {
    for (const model of new Set(this.planted.map((each) => each.model))) {
      await this.connections.query(
        `ALTER TABLE ${model.table} ADD CONSTRAINT leak_check CHECK (false) NOT VALID`,
      );
      const writes = this.routes.filter(
        ({ method, resource }) => resource?.model === model && method !== 'GET' && method !== 'DELETE',
      );
      for (const route of writes) await this.callAsEveryone(route);
      await this.connections.query(`ALTER TABLE ${model.table} DROP CONSTRAINT leak_check`);
    }
  }

  private async callAsEveryone(route: Route): Promise<void> {
    const name = nameOf(route);
    for (const { visitor, requests } of this.callers) {
      const given = (await this.options.requests?.[name]?.(visitor)) ?? [];
      for (const request of [...given, ...(await requests.for(route))]) {
        const response = await visitor.call(route.method, pathOf(route, request), request.body);
        this.calls += 1;
        this.statuses.set(name, (this.statuses.get(name) ?? new Set<number>()).add(response.status));
        if (!visitor.user.revealsAt?.includes(name))
          this.search(`${name} to ${visitor.user.name}`, `${response.headers}\n${response.text}`);
        if (
          response.text.includes(FILE_MARKER) &&
          !name.endsWith('/:id/files/:field/:fileId') &&
          !visitor.user.revealsAt?.includes(name)
        )
          this.leaks.add(`A file's content leaks through ${name} to ${visitor.user.name}`);
        if (response.status === 201 && route.path === `/${route.resource?.route}` && route.resource)
          requests.remember(route.resource, response.json);
        if (response.ok && route.method !== 'GET')
          for (const caller of this.callers) caller.requests.forget(route.resource);
        // The route is closed to this user, whatever they send.
        if (response.json.code === 'forbidden' && route.access?.type !== 'signedIn' && given.length === 0)
          break;
      }
    }
  }

  private async searchTables(): Promise<void> {
    const tables = await this.connections.query<{ name: string }>(
      `SELECT tablename AS name FROM pg_tables WHERE tablename LIKE 'keelson\\_%' AND schemaname = current_schema()`,
    );
    for (const { name } of tables) {
      const rows = await this.connections.query<{ text: string }>(
        `SELECT stored::text AS text FROM ${quoteIdentifier(name)} AS stored`,
      );
      this.search(`the table ${name}`, rows.map(({ text }) => text).join('\n'));
    }
  }
}

function nameOf({ method, path }: Route): string {
  return `${method} ${path}`;
}

function pathOf({ path }: Route, { params = {}, query }: SweepRequest): string {
  return (
    path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(String(params[name]))) +
    (query ? `?${query}` : '')
  );
}
