import { Inject, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { CallCheck, Contributes, type HttpCall, Problem } from 'keelson/core';
import { SESSION_OPTIONS, type SessionSettings } from '../session.options.js';

export function isWrite({ method }: Request): boolean {
  return method !== 'GET' && method !== 'HEAD' && method !== 'OPTIONS';
}

/** Refuses writes that a page of another site makes. Browsers say where a request comes from; scripts say nothing. */
@Contributes(CallCheck)
@Injectable()
export class CrossSiteCheck implements CallCheck {
  readonly stage = 'beforeAccess';

  constructor(@Inject(SESSION_OPTIONS) private readonly options: SessionSettings) {}

  check({ request }: HttpCall): void {
    if (isWrite(request) && !this.isFromHere(request)) throw new Problem(403, 'cross_site');
  }

  isFromHere(request: Request): boolean {
    const { origin, 'sec-fetch-site': site } = request.headers;
    if (origin !== undefined && this.options.trustedOrigins.includes(origin)) return true;
    if (site !== undefined) return site === 'same-origin' || site === 'none';
    if (origin === undefined || origin === this.options.publicUrl) return true;
    return URL.canParse(origin) && new URL(origin).host === request.host;
  }
}
