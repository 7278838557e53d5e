import { Agent, request } from 'node:http';

/** A keep-alive client for one server on loopback. It costs far less than `fetch`, which shares the cores. */
export class Client {
  answered = 0;
  agent = new Agent({ keepAlive: true });

  constructor(address, headers) {
    this.port = new URL(address).port;
    this.headers = { ...headers, 'content-type': 'application/json' };
  }

  send(method, path, body) {
    const { port, agent, headers } = this;
    return new Promise((resolve, reject) => {
      const collect = (response) => {
        const chunks = [];
        response.on('data', (chunk) => chunks.push(chunk));
        response.on('end', () => {
          this.answered += 1;
          if (response.statusCode === 200) resolve(Buffer.concat(chunks));
          else
            reject(new Error(`${method} ${path} answered ${response.statusCode}: ${Buffer.concat(chunks)}`));
        });
      };
      request({ host: '127.0.0.1', port, method, path, agent, headers }, collect)
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });
  }
}

/** Calls a second, with each client calling again as soon as it has its answer. */
export async function rateOf(clients, seconds, call) {
  const started = performance.now();
  let calls = 0;
  const loop = async (_, index) => {
    for (; performance.now() - started < seconds * 1000; calls++) await call(index);
  };
  await Promise.all(Array.from({ length: clients }, loop));
  return calls / ((performance.now() - started) / 1000);
}
