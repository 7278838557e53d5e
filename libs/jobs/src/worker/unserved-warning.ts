import { Inject, Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { describeError } from 'keelson/core';
import { isServed } from '../admin/overview.js';
import { JobRegistry } from '../job-registry.js';
import { JobStore } from '../store/job-store.js';
import { JobWorker } from './job-worker.js';

/** Warns when a process starts to take requests, and so to queue jobs, that no worker would run. */
@Injectable()
export class UnservedWarning implements OnApplicationBootstrap {
  private readonly logger = new Logger('Jobs');

  constructor(
    @Inject(JobStore) private readonly store: JobStore,
    private readonly registry: JobRegistry,
    private readonly worker: JobWorker,
    private readonly http: HttpAdapterHost,
  ) {}

  onApplicationBootstrap(): void {
    this.http.listen$.subscribe(() => {
      this.check().catch((error: unknown) =>
        this.logger.warn(`Workers could not be listed: ${describeError(error)}`),
      );
    });
  }

  private async check(): Promise<void> {
    if (this.worker.started) return;
    const workers = await this.store.workers();
    const unserved = this.registry.types.map(({ name }) => name).filter((name) => !isServed(name, workers));
    if (unserved.length === 0 || this.worker.started) return;
    this.logger.warn(
      `No live worker serves these jobs, so their runs will wait: ${unserved.join(', ')}. ` +
        'Start one with "keelson start --worker".',
    );
  }
}
