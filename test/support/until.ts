import { setTimeout } from 'node:timers/promises';

/** Waits for something that another process or a background loop does, and answers the first truthy result. */
export async function until<Result>(check: () => Promise<Result> | Result): Promise<NonNullable<Result>> {
  const deadline = Date.now() + 100_000;
  while (Date.now() < deadline) {
    const result = await check();
    if (result) return result;
    await setTimeout(25);
  }
  throw new Error(`This never came true: ${check}`);
}
