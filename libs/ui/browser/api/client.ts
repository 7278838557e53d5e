import { pageSettings } from '../app/page-settings.js';
import { acceptedLanguages } from '../language/locale.js';
import { followProgress } from './follow-progress.js';
import { forgetIdempotencyKeys, newKey, withIdempotencyKey } from './idempotency.js';
import { Problem } from './problem.js';
import { recover } from './recovery.js';
import { sendWithProgress } from './send-with-progress.js';

export type Query = URLSearchParams | Record<string, string | number | boolean | null | undefined>;

export interface CallOptions {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  query?: Query;
  /** Sent as JSON, unless it is `FormData`. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Called with the part of the body that has been sent, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** One call can need a fresh sign-in and then a reason; more than that is a loop. */
const MAX_RECOVERIES = 3;

const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const observers = new Set<(response: Response) => void>();

/** Shows every response's status and headers to the observer, until the returned function is called. */
export function observeResponses(observer: (response: Response) => void): () => void {
  observers.add(observer);
  return () => observers.delete(observer);
}

/** A query's parameters that have a value. A name may be repeated. */
export function toSearchParams(query: Query): URLSearchParams {
  const pairs = query instanceof URLSearchParams ? [...query] : Object.entries(query);
  return new URLSearchParams(
    pairs.filter(([, value]) => value != null && value !== '').map(([name, value]) => [name, String(value)]),
  );
}

/** The address of a server route, such as `api/employees`, under the app's base path. */
export function serverUrl(path: string, query: Query = {}): string {
  const search = toSearchParams(query).toString();
  return `${pageSettings.basePath}/${path.replace(/^\/+/, '')}${search && `?${search}`}`;
}

async function sendOnce(
  path: string,
  { method, query, body, headers, signal, onProgress }: CallOptions,
): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof FormData);
  try {
    const request = {
      method,
      signal,
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        accept: 'application/json',
        'accept-language': acceptedLanguages(),
        'x-keelson-time-zone': TIME_ZONE,
        ...(isJson && { 'content-type': 'application/json' }),
        ...headers,
      },
    };
    const url = serverUrl(path, query);
    return await (onProgress ? sendWithProgress(url, request, onProgress) : fetch(url, request));
  } catch (error) {
    throw signal?.aborted ? error : Problem.unreachable();
  }
}

function withKey(options: CallOptions, key: string): CallOptions {
  return { ...options, headers: { 'idempotency-key': key, ...options.headers } };
}

async function send(path: string, given: CallOptions = {}): Promise<Response> {
  const options = given.method === 'POST' ? withKey(given, newKey()) : given;
  for (let recoveries = 0; ; recoveries++) {
    const response = await sendOnce(path, options);
    observers.forEach((observer) => observer(response));
    if (response.ok) return response;

    const problem = await Problem.from(response);
    if (recoveries === MAX_RECOVERIES || !(await recover(problem))) throw problem;
  }
}

/** Sends a call and reads its response. If that takes some seconds, the page shows how far the server has come. */
export function sendAndRead<Result>(
  path: string,
  options: CallOptions,
  read: (response: Response) => Promise<Result>,
): Promise<Result> {
  return followProgress(serverUrl('_keelson/progress'), async (headers) =>
    read(await send(path, { ...options, headers: { ...headers, ...options.headers } })),
  );
}

function unreachable(): never {
  throw Problem.unreachable();
}

/** Screens find each of a record's values under its field's name, so those in `custom` get theirs: `custom.size`. */
function withAddedFields(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (key === 'custom' && '_can' in this)
    for (const [name, added] of Object.entries(value ?? {})) this[`custom.${name}`] = added;
  return value;
}

async function json<Answer>(path: string, options: CallOptions): Promise<Answer> {
  const text = await sendAndRead(path, options, (response) => response.text().catch(unreachable));
  return (text ? JSON.parse(text, withAddedFields) : undefined) as Answer;
}

function post<Answer>(path: string, options: CallOptions): Promise<Answer> {
  // Files cannot be compared, so a caller who may repeat an upload brings its key.
  if (options.body instanceof FormData) return json(path, options);
  const content = JSON.stringify([serverUrl(path, options.query), options.body]);
  return withIdempotencyKey(path, content, (key) => json(path, withKey(options, key)));
}

async function change<Answer>(path: string, options: CallOptions): Promise<Answer> {
  const answer = await json<Answer>(path, options);
  forgetIdempotencyKeys();
  return answer;
}

function fileName(response: Response): string {
  const disposition = response.headers.get('content-disposition') ?? '';
  const encoded = /filename\*=UTF-8''([^;]+)/i.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : (/filename="?([^";]+)/.exec(disposition)?.[1] ?? 'download');
}

/** Fetches before saving, so that a refusal reaches its dialog and a broken stream leaves no half file. */
async function download(path: string, options: CallOptions = {}): Promise<void> {
  const headers = { accept: '*/*', ...options.headers };
  const [file, name] = await sendAndRead(
    path,
    { ...options, headers },
    async (response) => [await response.blob().catch(unreachable), fileName(response)] as const,
  );
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The server, by paths relative to the app's base. A failed call rejects with a `Problem`. */
export const api = {
  get: <Answer>(path: string, options?: CallOptions): Promise<Answer> => json(path, { ...options }),
  post: <Answer = void>(path: string, body: unknown = {}, options?: CallOptions): Promise<Answer> =>
    post(path, { ...options, method: 'POST', body }),
  patch: <Answer = void>(path: string, body: unknown, options?: CallOptions): Promise<Answer> =>
    change(path, { ...options, method: 'PATCH', body }),
  delete: <Answer = void>(path: string, options?: CallOptions): Promise<Answer> =>
    change(path, { ...options, method: 'DELETE' }),
  /** The successful response itself, for reading a stream. */
  send,
  download,
};
