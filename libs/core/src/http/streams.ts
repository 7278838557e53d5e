import { finished, pipeline } from 'node:stream/promises';
import type { Request, Response } from 'express';

const DISCARD_MS = 5000;

/** Throws away what is left of a refused upload: a client that cannot finish sending would never see the refusal. */
export async function discardRest(request: Request): Promise<void> {
  request.unpipe().resume();
  if (request.res?.shouldKeepAlive) return;
  // This connection closes with the response, so the response has to wait.
  await finished(request, { signal: AbortSignal.timeout(DISCARD_MS) }).catch(() => undefined);
}

/** Sends chunks as fast as the client takes them. Until the first is ready, a failure can still be sent as a problem. */
export async function sendChunks(
  response: Response,
  chunks: AsyncGenerator<Uint8Array | string>,
  setHeaders: () => void,
): Promise<void> {
  const first = await chunks.next();
  setHeaders();
  if (!first.done) response.write(first.value);
  try {
    await pipeline(chunks, response);
  } catch (error) {
    const clientLeft = (error as NodeJS.ErrnoException).code === 'ERR_STREAM_PREMATURE_CLOSE';
    if (!clientLeft) throw error;
  }
}
