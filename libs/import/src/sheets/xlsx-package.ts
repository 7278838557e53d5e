import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';

const TIME_LIMIT_MS = 30_000;
const HEAP_LIMIT_MB = 512;

/**
 * Runs a function body, which sees `xlsx` and `input`, in a thread of its own. The `xlsx` package blocks while it
 * works and has known faults on hostile files (prototype pollution, runaway patterns), so the thread has a frozen
 * prototype, a capped heap and a time limit. The body is text so that it runs alike from source and from a build.
 */
export async function withXlsxPackage<Output>(body: string, input: unknown): Promise<Output> {
  const source = `
    const { parentPort, workerData } = require('node:worker_threads');
    const xlsx = require(workerData.library);
    Object.freeze(Object.prototype);
    parentPort.postMessage(((input) => { ${body} })(workerData.input));`;
  const worker = new Worker(source, {
    eval: true,
    env: {},
    execArgv: [],
    workerData: { input, library: createRequire(import.meta.url).resolve('xlsx') },
    resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT_MB },
    // The package prints what it cannot parse, which may be a cell's content.
    stdout: true,
    stderr: true,
  });
  try {
    const [output] = await once(worker, 'message', { signal: AbortSignal.timeout(TIME_LIMIT_MS) });
    return output as Output;
  } finally {
    await worker.terminate();
  }
}

export function ranOutOfResources(error: unknown): boolean {
  return ['ABORT_ERR', 'ERR_WORKER_OUT_OF_MEMORY'].includes((error as NodeJS.ErrnoException).code ?? '');
}
