import type { Server } from 'node:http';
import {
  type BeforeApplicationShutdown,
  Inject,
  Injectable,
  type OnModuleDestroy,
  type OnModuleInit,
} from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { OPERATIONS_OPTIONS, type OperationsSettings } from '../operations.options.js';

/** Longer than a proxy keeps an idle connection, so that it never sends a call down one that is being closed. */
const KEEP_ALIVE_MS = 75_000;
const SWEEP_EVERY_MS = 50;

/** Stops taking calls as soon as the app closes, and lets those under way finish while the database is still open. */
@Injectable()
export class Drain implements OnModuleInit, OnModuleDestroy, BeforeApplicationShutdown {
  private drained?: Promise<void>;

  constructor(
    @Inject(OPERATIONS_OPTIONS) private readonly options: OperationsSettings,
    private readonly host: HttpAdapterHost,
  ) {}

  get begun(): boolean {
    return this.drained !== undefined;
  }

  onModuleInit(): void {
    if (this.server) this.server.keepAliveTimeout = KEEP_ALIVE_MS;
  }

  /** It does not wait here, so that jobs wind down at the same time. */
  onModuleDestroy(): void {
    if (this.server?.listening) this.drained = this.close(this.server);
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.drained;
  }

  private get server(): Server | undefined {
    return this.host.httpAdapter?.getHttpServer() as Server | undefined;
  }

  private async close(server: Server): Promise<void> {
    const sweep = setInterval(() => server.closeIdleConnections(), SWEEP_EVERY_MS);
    const deadline = setTimeout(() => server.closeAllConnections(), this.options.drainMs);
    await new Promise((resolve) => server.close(resolve));
    clearInterval(sweep);
    clearTimeout(deadline);
  }
}
