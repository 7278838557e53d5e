import { STATUS_CODES } from 'node:http';
import { HTTP_CODE_METADATA } from '@nestjs/common/constants.js';
import type { Route } from '../../core/src/internal.js';
import type { ContentJson, OperationJson, SchemaJson } from './api.js';
import { parametersOf } from './parameters.js';
import { problemsOf } from './problems.js';
import { fromZod, referenceTo } from './schemas.js';

const binary = { type: 'string', format: 'binary' };
const json = (schema: SchemaJson): ContentJson => ({ 'application/json': { schema } });

export function describeOperation(route: Route): OperationJson {
  const { method, path, handler, summary, access, resource } = route;
  const status =
    (Reflect.getMetadata(HTTP_CODE_METADATA, handler) as number | undefined) ??
    (method === 'POST' ? 201 : 200);
  const permissions = permissionsOf(route);
  const content = bodyOf(route);
  return {
    operationId:
      method.toLowerCase() +
      path
        .replace(/^\/(api|_keelson)\//, '/')
        .replace(/:/g, 'by-')
        .replace(/[^a-zA-Z\d]+(.?)/g, (_, letter: string) => letter.toUpperCase()),
    summary,
    description: describeAccess(route, permissions),
    tags: [resource?.name ?? path.split('/')[/^\/(api|_keelson)\//.test(path) ? 2 : 1] ?? ''],
    security: access?.type === 'public' ? [] : undefined,
    'x-keelson-permissions': permissions,
    parameters: parametersOf(route),
    requestBody: content && { required: true, content },
    responses: {
      [status]: {
        description: STATUS_CODES[status] ?? '',
        content: status === 204 ? undefined : responseOf(route),
      },
      ...heldResponseOf(route),
      ...problemsOf(route),
    },
  };
}

/** Any resource's rules may make a save or a deletion wait. */
function heldResponseOf(route: Route): object {
  const operation = route.access?.type === 'resource' ? route.access.operation : '';
  // A change to a file cannot wait.
  if (!['create', 'update', 'delete'].includes(operation) || route.path.includes('/:id/files/')) return {};
  const description = 'The change, or part of it, was not applied. `_held` says in which record it waits.';
  return { 202: { description, content: operation === 'delete' ? undefined : responseOf(route) } };
}

function permissionsOf({ access, resource }: Route): string[] {
  if (access?.type === 'permission') return [...access.anyOf];
  return access?.type === 'resource' ? [resource?.permission(access.operation) ?? []].flat() : [];
}

function describeAccess({ access, resource, reauth, agentsOnly }: Route, permissions: string[]): string {
  if (access?.type === 'public') return 'Open to anyone.';
  const { reauth: fresh = [], asksReason } = resource?.declaration ?? {};
  const sentences = [
    agentsOnly
      ? 'Takes agent tokens only.'
      : permissions.length > 0
        ? `Needs ${permissions.map((name) => `\`${name}\``).join(' or ')}.`
        : 'Needs a sign-in.',
    (reauth || (access?.type === 'resource' && fresh.includes(access.operation))) &&
      'The sign-in must be fresh.',
    asksReason && 'Asks for a reason, and so opens only in the browser.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function bodyOf({ body, upload, access, resource, response }: Route): ContentJson | undefined {
  if (body) {
    const form = {
      type: 'object',
      required: ['file'],
      properties: { file: binary, options: { type: 'string', description: 'As JSON.' } },
    };
    return { ...json(fromZod(body, 'input')), ...(upload && { 'multipart/form-data': { schema: form } }) };
  }
  if (upload)
    return {
      'multipart/form-data': { schema: { type: 'object', required: ['file'], properties: { file: binary } } },
    };
  if (!resource || access?.type !== 'resource' || response !== 'record') return undefined;
  if (access.operation === 'create') return json(referenceTo(resource, 'Create'));
  return access.operation === 'update' ? json(referenceTo(resource, 'Update')) : undefined;
}

function responseOf({ response, resource }: Route): ContentJson | undefined {
  if (response === undefined) return undefined;
  if (response === 'file') return { 'application/octet-stream': { schema: binary } };
  if (typeof response !== 'string') return json(fromZod(response, 'output'));
  return json(resource ? referenceTo(resource, response === 'records' ? 'Page' : '') : { type: 'object' });
}
