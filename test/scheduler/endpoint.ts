import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** A receiver of webhooks on a loopback port. */
export class Endpoint {
  readonly received: { headers: IncomingHttpHeaders; body: any }[] = [];
  host: string;
  /** Decides the status of each answer. */
  answer: (body: any) => number | Promise<number> = () => 200;

  private readonly server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (body) this.received.push({ headers: request.headers, body });
    response.writeHead(body ? await this.answer(body) : 400).end();
  });

  get url() {
    return `http://${this.host}/hook`;
  }

  get bodies() {
    return this.received.map(({ body }) => body);
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.host = `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  reset() {
    this.received.length = 0;
    this.answer = () => 200;
  }

  stop() {
    this.server.close().closeAllConnections();
  }
}

export function useEndpoint(): Endpoint {
  const endpoint = new Endpoint();
  beforeAll(() => endpoint.start());
  beforeEach(() => endpoint.reset());
  afterAll(() => endpoint.stop());
  return endpoint;
}
