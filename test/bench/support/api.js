const BEAT_MS = 50;

/** Calls a server as the holder of a token. Each method answers the JSON, or throws for a refusal. */
export function apiOf(address, token) {
  async function send(method, path, body, headers) {
    const response = await fetch(address + path, {
      method,
      body,
      headers: { authorization: `Bearer ${token}`, ...headers },
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
    return text && JSON.parse(text);
  }
  const withJson =
    (method) =>
    (path, values = {}) =>
      send(method, path, JSON.stringify(values), { 'content-type': 'application/json' });
  return {
    get: (path) => send('GET', path),
    post: withJson('POST'),
    patch: withJson('PATCH'),
    upload(path, content) {
      const form = new FormData();
      form.set('file', new Blob([content]), 'file');
      return send('POST', path, form);
    },
  };
}

/** Answers the seconds that the work took, and its result. */
export async function timed(work) {
  const started = performance.now();
  const result = await work();
  return [(performance.now() - started) / 1000, result];
}

/**
 * Calls on a fixed beat, answered or not: waiting for each answer would hide a stall behind one slow call. What it
 * returns stops that, and answers the waits in milliseconds, shortest first.
 */
export function onEachBeat(call) {
  const calls = [timed(call)];
  const timer = setInterval(() => calls.push(timed(call)), BEAT_MS);
  return async () => {
    clearInterval(timer);
    return (await Promise.all(calls)).map(([seconds]) => seconds * 1000).sort((a, b) => a - b);
  };
}
