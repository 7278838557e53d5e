import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

/**
 * Loads a module in a process of its own, so that one side's heap and async hooks do not slow the other.
 * `call(name, ...args)` runs one of the module's exports and answers its result.
 */
export function startSide(moduleUrl, env = {}) {
  const child = fork(fileURLToPath(new URL('./side-process.js', import.meta.url)), [String(moduleUrl)], {
    env: { ...process.env, NODE_ENV: 'production', ...env },
    // Standard output is kept for the result.
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  const exited = once(child, 'exit');
  const waiting = new Map();
  let calls = 0;

  child.on('message', ({ id, result, error }) => {
    if (error) waiting.get(id).reject(new Error(error));
    else waiting.get(id).resolve(result);
    waiting.delete(id);
  });
  child.on('exit', (code, signal) => {
    for (const { reject } of waiting.values())
      reject(new Error(`${moduleUrl} ended with ${signal ?? code}.`));
  });

  return {
    call: (name, ...args) =>
      new Promise((resolve, reject) => {
        waiting.set(++calls, { resolve, reject });
        child.send({ id: calls, name, args }, (error) => error && reject(error));
      }),
    async stop() {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}
