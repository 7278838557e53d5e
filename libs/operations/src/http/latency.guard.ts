import { setTimeout } from 'node:timers/promises';
import {
  type CanActivate,
  type ExecutionContext,
  Inject,
  Injectable,
  Logger,
  type OnModuleInit,
} from '@nestjs/common';
import { OPERATIONS_OPTIONS, type OperationsSettings } from '../operations.options.js';
import { ProbesController } from '../probes/probes.controller.js';

/** Slows calls down for developers. As a guard, it never sees static files and holds no connection while it waits. */
@Injectable()
export class LatencyGuard implements CanActivate, OnModuleInit {
  private readonly delayMs: number;

  constructor(@Inject(OPERATIONS_OPTIONS) private readonly options: OperationsSettings) {
    this.delayMs = process.env.NODE_ENV === 'production' ? 0 : options.latencyMs;
  }

  onModuleInit(): void {
    if (this.options.latencyMs === 0) return;
    new Logger('Keelson').warn(
      this.delayMs > 0
        ? `Added latency is on: every call waits ${this.delayMs} ms.`
        : 'Added latency is set, and ignored in production.',
    );
  }

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    return this.delayMs === 0 || context.getClass() === ProbesController || setTimeout(this.delayMs, true);
  }
}
