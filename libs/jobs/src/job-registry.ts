import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { SetupError } from 'keelson/core';
import type { JobHandler } from './job-handler.js';
import type { JobType } from './job-type.js';
import { declaredType } from './job.decorator.js';
import { durableJobType, durableMethodsOf, hideFromNestScheduler } from './schedules/durable-jobs.js';

interface RegisteredJob {
  readonly type: JobType;
  readonly handler: JobHandler<unknown>;
  /** What declared it. One provider can be listed by several modules. */
  readonly origin: unknown;
}

/** The jobs that this app's modules provide. */
@Injectable()
export class JobRegistry implements OnModuleInit {
  private found?: Map<string, RegisteredJob>;

  constructor(private readonly discovery: DiscoveryService) {
    hideFromNestScheduler();
  }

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

  private discover(): Map<string, RegisteredJob> {
    const found = new Map<string, RegisteredJob>();
    for (const provider of [...this.discovery.getProviders(), ...this.discovery.getControllers()]) {
      if (!provider.instance || provider.isAlias) continue;
      for (const job of jobsOf(provider.instance as object, provider.token)) {
        const { name } = job.type;
        if (!provider.isDependencyTreeStatic())
          throw new SetupError(`The job "${name}" depends on a request-scoped provider, but has no request.`);
        if ((found.get(name) ?? job).origin !== job.origin)
          throw new SetupError(`Two jobs are named "${name}".`);
        found.set(name, job);
      }
    }
    return found;
  }
}

function jobsOf(instance: object, token: unknown): RegisteredJob[] {
  const type = declaredType(token) ?? declaredType(instance.constructor);
  const methods = durableMethodsOf(instance).map((method) => ({
    type: durableJobType(method, instance),
    handler: { run: () => (instance as Record<string, () => Promise<unknown>>)[method.key]?.() },
    origin: `${instance.constructor.name}.${method.key}`,
  }));
  return type ? [{ type, handler: instance as JobHandler<unknown>, origin: type }, ...methods] : methods;
}
