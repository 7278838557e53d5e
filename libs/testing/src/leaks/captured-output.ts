import { format } from 'node:util';

/** Keeps what the process prints while the work runs, and shows none of it. */
export async function capturingOutput(work: () => Promise<void>): Promise<string> {
  const chunks: string[] = [];
  const write = (chunk: unknown): boolean => chunks.push(String(chunk)) > 0;
  const keep = (...parts: unknown[]): boolean => write(`${format(...parts)}\n`);
  const replacements: [object, object][] = [
    [process.stdout, { write }],
    [process.stderr, { write }],
    [console, { log: keep, info: keep, warn: keep, error: keep, debug: keep }],
  ];
  const originals = replacements.map(([owner, methods]) => {
    const original = Object.fromEntries(
      Object.keys(methods).map((name) => [name, Reflect.get(owner, name) as unknown]),
    );
    Object.assign(owner, methods);
    return [owner, original] as const;
  });
  try {
    await work();
  } finally {
    for (const [owner, original] of originals) Object.assign(owner, original);
  }
  return chunks.join('');
}
