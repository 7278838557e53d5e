import { Inject, Injectable } from '@nestjs/common';
import { ApplicationConfig } from '@nestjs/core';
import type { Request } from 'express';
import { OPERATIONS_OPTIONS, type OperationsSettings } from '../operations.options.js';

type Probe = 'health' | 'ready';

/** Recognises calls to the two probes, before any route has been chosen. */
@Injectable()
export class Probes {
  private paths?: Map<string, Probe>;

  constructor(
    @Inject(OPERATIONS_OPTIONS) private readonly options: OperationsSettings,
    private readonly application: ApplicationConfig,
  ) {}

  of({ method, originalUrl }: Request): Probe | undefined {
    if (method !== 'GET' && method !== 'HEAD') return undefined;
    this.paths ??= new Map((['health', 'ready'] as const).map((probe) => [this.pathOf(probe), probe]));
    return this.paths.get(originalUrl.replace(/\/?(\?.*)?$/s, ''));
  }

  /** Whether a probe address is calling a probe. It has no privilege anywhere else. */
  isListedProbe(request: Request): boolean {
    return this.of(request) !== undefined && this.options.probeAddresses.has(request.ip);
  }

  private pathOf(probe: Probe): string {
    return `/${this.application.getGlobalPrefix()}/_keelson/${probe}`.replace(/\/+/g, '/');
  }
}
