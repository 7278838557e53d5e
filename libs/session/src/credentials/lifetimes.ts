import { Inject, Injectable } from '@nestjs/common';
import { Clock } from 'keelson/core';
import type { SessionState } from '../api.js';
import { SESSION_OPTIONS, type SessionSettings } from '../session.options.js';
import type { Credential } from './credential.js';

/** Use is noted at most this often, so that a busy client does not write on each request. */
const NOTE_USE_EVERY_MS = 60_000;

/** Decides how long sessions and tokens last. */
@Injectable()
export class Lifetimes {
  constructor(
    @Inject(SESSION_OPTIONS) private readonly options: SessionSettings,
    private readonly clock: Clock,
  ) {}

  isLive(credential: Credential): boolean {
    return !credential.ended && this.endOf(credential) > this.clock.now().getTime();
  }

  stateOf(session: Credential): SessionState {
    const end = this.endOf(session);
    return {
      endsIn: Math.max(0, end - this.clock.now().getTime()) / 1000,
      extendable: end < session.expiresAt.getTime(),
    };
  }

  isUseWorthNoting({ usedAt }: Credential): boolean {
    return !usedAt || this.clock.now().getTime() - usedAt.getTime() >= NOTE_USE_EVERY_MS;
  }

  private endOf({ kind, createdAt, usedAt, expiresAt }: Credential): number {
    const idleEnd = (usedAt ?? createdAt).getTime() + this.options.idleSeconds * 1000;
    return Math.min(expiresAt.getTime(), kind === 'session' ? idleEnd : Infinity);
  }
}
