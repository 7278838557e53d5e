// Imports the modules that the arguments name, and prints every package that this loads.
import { createRequire, register } from 'node:module';
import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';

const hooks = `let port;
  export const initialize = (data) => void (port = data.port);
  export function load(url, context, next) {
    port.postMessage(url);
    return next(url, context);
  }`;
const { port1, port2 } = new MessageChannel();
register(`data:text/javascript,${encodeURIComponent(hooks)}`, {
  data: { port: port2 },
  transferList: [port2],
});

for (const name of process.argv.slice(2)) await import(name);

const files = Object.keys(createRequire(import.meta.url).cache);
for (let next; (next = receiveMessageOnPort(port1));) files.push(next.message);
const packages = files.flatMap((file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []);
console.log(JSON.stringify([...new Set(packages)]));
port1.close();
