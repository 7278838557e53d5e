import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Call } from '../unit/call.js';

const ID = Symbol('requestId');
const CALL = Symbol('call');

type Tagged = IncomingMessage & { [ID]?: string; [CALL]?: Call };

/** The request's id. It is made here, never taken from a header, since it ties audit entries together. */
export function requestIdOf(request: IncomingMessage): string {
  return ((request as Tagged)[ID] ??= randomUUID());
}

/** The call that a request became, once its sender is known. */
export function callOf(request: IncomingMessage): Call | undefined {
  return (request as Tagged)[CALL];
}

export function attachCall(request: IncomingMessage, call: Call): void {
  (request as Tagged)[CALL] = call;
}
