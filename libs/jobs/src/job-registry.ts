import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { SetupError } from 'keelson/core';
import type { JobHandler } from './job-handler.js';
import type { JobType } from './job-type.js';
import { declaredType } from './job.decorator.js';

/** The jobs that this app's modules provide. */
@Injectable()
export class JobRegistry implements OnModuleInit {
  private found?: Map<string, { type: JobType; handler: JobHandler<unknown> }>;

  constructor(private readonly discovery: DiscoveryService) {}

  onModuleInit(): void {
    this.found ??= this.discover();
  }

  get types(): JobType[] {
    return [...(this.found ??= this.discover()).values()].map(({ type }) => type);
  }

  handlerOf(name: string): JobHandler<unknown> {
    const job = (this.found ??= this.discover()).get(name);
    if (!job) throw new Error(`No provider is the job "${name}".`);
    return job.handler;
  }

  private discover(): NonNullable<JobRegistry['found']> {
    const found: JobRegistry['found'] = new Map();
    for (const provider of this.discovery.getProviders()) {
      const handler = provider.instance as JobHandler<unknown> | undefined;
      const type = declaredType(provider.token) ?? declaredType(handler?.constructor);
      if (!type || !handler || provider.isAlias) continue;
      if (!provider.isDependencyTreeStatic()) {
        throw new SetupError(
          `The job "${type.name}" depends on a request-scoped provider, but has no request.`,
        );
      }
      if ((found.get(type.name)?.type ?? type) !== type)
        throw new SetupError(`Two jobs are named "${type.name}".`);
      found.set(type.name, { type, handler });
    }
    return found;
  }
}
