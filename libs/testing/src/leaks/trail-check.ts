import { randomUUID } from 'node:crypto';
import type { INestApplication } from '@nestjs/common';
import type { AuditEntryJson } from 'keelson/audit';
import { type Resource, Resources } from 'keelson/core';
import { plantTextMarkers, TEXT_MARKER, type TextMarker, UNUSED_MARKER } from './text-markers.js';
import { type Reply, type LeakCheckUser, Visitor } from './visitor.js';

export interface TrailCheckOptions {
  /** Users who may read the trail, but not every record. */
  users: readonly LeakCheckUser[];
  /** Runs once the markers are planted. Call the routes and jobs that write entries of their own here. */
  act?: () => unknown;
  /** Further searches of the trail. `{value}` stands for hidden text, `{model}` and `{id}` for a hidden record. */
  paths?: readonly string[];
}

const TRAIL = '/_keelson/audit';
const PROBES = [
  `${TRAIL}?q={value}&total=true`,
  `${TRAIL}?filter[model]={model}&filter[record]={id}&total=true`,
];
const PROBES_A_FIELD = 3;

/**
 * Throws if the trail shows or matches text or a record that a user cannot see in the resources themselves. It
 * overwrites data, so give it a listening app with a database of its own.
 */
export async function checkTrail(
  app: INestApplication,
  { users, act, paths = [] }: TrailCheckOptions,
): Promise<{ probes: number }> {
  const markers = await plantTextMarkers(app);
  await act?.();
  const findings = new Set<string>();
  let probes = 0;
  for (const user of users) {
    const visitor = new Visitor(await app.getUrl(), user);
    const { unlisted, isClosed } = await unlistedFor(visitor, app.get(Resources).all, markers);
    const report = ({ resource, field }: TextMarker, path: string): unknown =>
      findings.add(`${resource.model.name}.${field} leaks through GET ${path} to ${user.name}`);

    const pages = await visitor.pages(`${TRAIL}?labels=true&limit=500`);
    if (!pages[0]?.ok)
      throw new Error(`${user.name} cannot read the trail, so it cannot be checked as them.`);
    // A relation's label shows to whoever sees the relation, and a record's history keeps its former relations.
    // Every reader is also told who acted, and what an added field is called.
    const entries = pages.flatMap(({ json }) => json.items as AuditEntryJson[]);
    const related = new Set(
      JSON.stringify(entries.map(({ labels }) => [labels?.relations, labels?.user, labels?.fields])).match(
        TEXT_MARKER,
      ),
    );
    const hidden = unlisted.filter(({ text }) => !related.has(text));

    const file = await visitor.call('GET', `${TRAIL}/export`);
    for (const [path, responses] of [
      [TRAIL, pages],
      [`${TRAIL}/export`, [file]],
    ] as const) {
      const shown = markersIn(responses);
      for (const marker of hidden) if (shown.has(marker.text)) report(marker, path);
    }

    for (const path of [...PROBES, ...paths]) {
      for (const marker of sample(path.includes('{id}') ? hidden.filter(isClosed) : hidden)) {
        probes++;
        if (await tellsApart(visitor, path, marker)) report(marker, path);
      }
    }
  }
  if (findings.size > 0) throw new Error(`The trail check failed:\n${[...findings].join('\n')}`);
  return { probes };
}

/** The markers that none of the user's lists show, and a test for those whose whole record is missing from them. */
async function unlistedFor(
  visitor: Visitor,
  resources: readonly Resource[],
  markers: readonly TextMarker[],
): Promise<{ unlisted: TextMarker[]; isClosed: (marker: TextMarker) => boolean }> {
  const lists = new Map<Resource, Reply[]>();
  for (const resource of resources) lists.set(resource, await visitor.pages(`/${resource.route}?limit=500`));
  const seen = markersIn([...lists.values()].flat());
  const listed = new Set(
    [...lists].flatMap(([{ name }, pages]) =>
      pages.flatMap(({ json }) => (json.items ?? []) as { id: string }[]).map(({ id }) => `${name}/${id}`),
    ),
  );
  const isGranted = (resource: Resource): boolean =>
    visitor.user.readsValues === true && lists.get(resource)?.[0]?.status === 403;
  return {
    unlisted: markers.filter(({ text, resource }) => !seen.has(text) && !isGranted(resource)),
    isClosed: ({ resource, id }) => !listed.has(`${resource.name}/${id}`),
  };
}

/** Whether the response for a hidden value or record differs from that for one that does not exist. */
async function tellsApart(
  visitor: Visitor,
  path: string,
  { text, resource, id }: TextMarker,
): Promise<boolean> {
  const ask = async (value: string, record: string): Promise<string> => {
    const filled = path
      .replaceAll('{value}', value)
      .replaceAll('{model}', resource.model.name)
      .replaceAll('{id}', encodeURIComponent(record));
    const { status, text: body } = await visitor.call('GET', filled);
    return `${status} ${body}`.replace(/"requestId":"[^"]*"/g, '');
  };
  const unusedId = resource.key.sqlType === 'uuid' ? randomUUID() : '-1';
  return (await ask(text, id)) !== (await ask(UNUSED_MARKER, unusedId));
}

function markersIn(responses: readonly Reply[]): Set<string> {
  return new Set(responses.flatMap(({ text }) => text.match(TEXT_MARKER) ?? []));
}

function sample(markers: readonly TextMarker[]): TextMarker[] {
  const taken = new Map<string, number>();
  return markers.filter(({ resource, field }) => {
    const key = `${resource.name}.${field}`;
    const count = (taken.get(key) ?? 0) + 1;
    taken.set(key, count);
    return count <= PROBES_A_FIELD;
  });
}
