import { textOf } from './file-text.js';

export type RequestHeaders = Record<string, string>;

/** Someone whom a leak check acts as. */
export interface LeakCheckUser {
  readonly name: string;
  /** Signs in, and returns the headers that say so. It is called again whenever a route has ended the sign-in. */
  signIn(): Promise<RequestHeaders> | RequestHeaders;
  /** The routes that rightly give this user raw values, such as `POST /_keelson/reveal`. */
  readonly revealsAt?: readonly string[];
  /** Set it for a user with `audit.read_values`, to whom the trail rightly shows resources that respond 403. */
  readonly readsValues?: boolean;
}

export interface Reply {
  readonly status: number;
  readonly ok: boolean;
  readonly headers: string;
  readonly text: string;
  /** An empty object when the body is not a JSON object. */
  readonly json: Record<string, unknown>;
}

/** Calls the app as one user, and gives a reason wherever a screen asks for one. */
export class Visitor {
  private headers?: RequestHeaders;

  constructor(
    private readonly url: string,
    readonly user: LeakCheckUser,
  ) {}

  async call(method: string, path: string, body?: unknown): Promise<Reply> {
    let reply = await this.send(method, path, body);
    if (reply.json.code === 'unauthenticated') {
      this.headers = undefined;
      reply = await this.send(method, path, body);
    }
    if (reply.json.code !== 'reason_required') return reply;
    const { headers } = await this.send('POST', '/_keelson/reason', {
      screen: reply.json.screen,
      reason: 'Checking for leaks',
    });
    const [grant] = /keelson_reason_[^;]+/.exec(headers) ?? [];
    this.headers = { ...this.headers, cookie: [this.headers?.cookie, grant].filter(Boolean).join('; ') };
    return this.send(method, path, body);
  }

  /** The first records of a list; none if it is closed to this user. */
  async items(path: string): Promise<Record<string, unknown>[]> {
    const { items } = (await this.call('GET', path)).json;
    return Array.isArray(items) ? (items as Record<string, unknown>[]) : [];
  }

  /** @internal Every page of a list whose path has a query. */
  async pages(path: string): Promise<Reply[]> {
    const pages = [await this.call('GET', path)];
    for (let cursor; typeof (cursor = pages.at(-1)?.json.nextCursor) === 'string';)
      pages.push(await this.call('GET', `${path}&cursor=${encodeURIComponent(cursor)}`));
    return pages;
  }

  private async send(method: string, path: string, body?: unknown): Promise<Reply> {
    this.headers ??= await this.user.signIn();
    const isJsonBody = body !== undefined && !(body instanceof FormData);
    const response = await fetch(this.url + path, {
      method,
      redirect: 'manual',
      headers: {
        accept: 'application/json, text/event-stream, */*',
        ...this.headers,
        ...(isJsonBody && { 'content-type': 'application/json' }),
      },
      body: isJsonBody ? JSON.stringify(body) : (body as FormData | undefined),
    });
    const text = await textOf(Buffer.from(await response.arrayBuffer()));
    const isJson = /[/+]json\b/.test(response.headers.get('content-type') ?? '') && text.startsWith('{');
    const { status, ok } = response;
    return {
      status,
      ok,
      text,
      headers: [...response.headers].join('\n'),
      json: isJson ? (JSON.parse(text) as Reply['json']) : {},
    };
  }
}
