import type { INestApplication } from '@nestjs/common';
import { type Resource, Resources } from 'keelson/core';
import { Routes } from '../../../core/src/internal.js';
import { importFor, type MaskedPath, maskedPathsOf } from './masked-paths.js';
import { maskedColumnsOf, plant, type ValueSet } from './planting.js';
import { type LeakCheckUser, Visitor } from './visitor.js';

export interface TwinCheckOptions {
  /** Users who can reveal nothing. */
  users: readonly LeakCheckUser[];
  /** The ids of people whose records are the same in both sets, because a user may rightly see their values, such as their own. */
  exceptPeople?: readonly string[];
  /** Further paths to compare, such as a hand-written search. `{value}` stands for a hidden value. */
  paths?: readonly string[];
}

interface Probe {
  readonly visitor: Visitor;
  readonly method: string;
  readonly path: string;
  readonly body?: unknown;
}

const AT_ONCE = 8;

/**
 * Sends the same requests to two data sets that differ only in hidden values, and throws with each one whose response
 * differs. It overwrites data, so give it a listening app with a database of its own.
 */
export async function compareTwins(
  app: INestApplication,
  options: TwinCheckOptions,
): Promise<{ compared: number }> {
  const url = await app.getUrl();
  const load = (set: ValueSet): Promise<void> =>
    plant(app, maskedColumnsOf(app, set), { quietly: true, exceptPeople: options.exceptPeople });
  const askAll = async (set: ValueSet, some: Probe[]): Promise<string[]> => {
    await load(set);
    const responses: string[] = [];
    for (let start = 0; start < some.length; start += AT_ONCE)
      responses.push(...(await Promise.all(some.slice(start, start + AT_ONCE).map(ask))));
    return responses;
  };

  await load('first');
  const probes: Probe[] = [];
  for (const user of options.users)
    probes.push(...(await probesFor(app, new Visitor(url, user), options.paths ?? [])));
  const first = await askAll('first', probes);
  const twin = await askAll('twin', probes);
  const suspects = probes.flatMap((probe, index) =>
    first[index] === twin[index] ? [] : [{ probe, response: first[index] }],
  );
  // A response that changes by itself, as the trail does with each read, says nothing about hidden values.
  const again = await askAll(
    'first',
    suspects.map(({ probe }) => probe),
  );
  const leaks = suspects.filter(({ response }, index) => response === again[index]).map(({ probe }) => probe);
  if (leaks.length > 0) {
    const lines = leaks.map(
      ({ visitor, method, path }) => `${method} ${path} tells ${visitor.user.name} about hidden values`,
    );
    throw new Error(`The twin check failed:\n${lines.join('\n')}`);
  }
  return { compared: probes.length - suspects.length };
}

async function probesFor(
  app: INestApplication,
  visitor: Visitor,
  extra: readonly string[],
): Promise<Probe[]> {
  const planted = maskedColumnsOf(app);
  const values = maskedPathsOf(planted).map(({ value }) => encodeURIComponent(value));
  const paths = extra.flatMap((path) => values.map((value) => path.replaceAll('{value}', value)));
  const probes: Probe[] = [];
  for (const { method, path, resource, listParameters, response } of app.get(Routes).all) {
    if (method !== 'GET' || path.includes(':')) continue;
    const masked = maskedPathsOf(planted, resource);
    if (masked.length === 0 || !(await visitor.call(method, path)).ok) continue;
    paths.push(path);
    if (!listParameters) continue;
    const page = response === 'file' ? '' : '&limit=3&total=true';
    // Exports and relations pass the same guard, so a filter and a sort are enough to show that they do.
    for (const each of masked) {
      const isThorough = resource !== undefined && page !== '' && !each.path.includes('.');
      paths.push(...queriesOn(each, isThorough).map((query) => `${path}?${query}${page}`));
    }
  }
  for (const resource of app.get(Resources).all)
    probes.push(...(await previews(visitor, resource, maskedPathsOf(planted, resource))));
  return [...probes, ...[...new Set(paths)].map((path) => ({ visitor, method: 'GET', path }))];
}

function queriesOn({ path, value }: MaskedPath, isThorough: boolean): string[] {
  const text = encodeURIComponent(value);
  const basic = [`filter[${path}][eq]=${text}`, `sort=${path}`];
  if (!isThorough) return basic;
  const filters = ['ne', 'lt', 'gte', 'in', 'contains'].map(
    (operator) => `filter[${path}][${operator}]=${text}`,
  );
  return [...basic, ...filters, `sort=-${path}`, `group=${path}`, `q=${text}`];
}

/** The guesses are right for the record that comes second by key, in the first data set only. */
async function previews(visitor: Visitor, resource: Resource, masked: MaskedPath[]): Promise<Probe[]> {
  if (!resource.declaration.import || !resource.fields.some(({ column }) => column.mask)) return [];
  const records = await visitor.items(`/${resource.route}?limit=500`);
  const byKey = records.toSorted(
    (a, b) => Number(a.id) - Number(b.id) || (String(a.id) < String(b.id) ? -1 : 1),
  );
  const path = `/${resource.route}/import/preview`;
  return byKey
    .slice(0, 2)
    .flatMap((record) =>
      masked.map((guess) => ({ visitor, method: 'POST', path, body: importFor(resource, record, [guess]) })),
    );
}

/** The response, and the page that its cursor leads to. */
async function ask({ visitor, method, path, body }: Probe): Promise<string> {
  const { status, text, json } = await visitor.call(method, path, body);
  const { nextCursor } = json;
  const next =
    typeof nextCursor === 'string' && path.includes('?')
      ? await visitor.call(method, `${path}&cursor=${nextCursor}`)
      : undefined;
  return `${status} ${text} ${next?.text}`.replace(/"requestId":"[^"]*"/g, '');
}
