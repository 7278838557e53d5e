import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Models, SetupError } from 'keelson/core';
import { loggedTable } from './logged-table.js';
import { type ChangeHandler, type Subscription, subscriptionOf } from './on-change.decorator.js';

export interface Consumer extends Omit<Subscription, 'entities'> {
  /** The names under which the trail logs its entities. */
  readonly models: readonly string[];
  readonly handler: ChangeHandler;
}

/** The providers that have `@OnChange()`. */
@Injectable()
export class Consumers implements OnModuleInit {
  private found?: Consumer[];

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly models: Models,
  ) {}

  onModuleInit(): void {
    this.found ??= this.discover();
  }

  get all(): readonly Consumer[] {
    return (this.found ??= this.discover());
  }

  private discover(): Consumer[] {
    const found = new Map<string, Consumer>();
    for (const provider of this.discovery.getProviders()) {
      const handler = provider.instance as ChangeHandler | undefined;
      const subscription = subscriptionOf(provider.token) ?? subscriptionOf(handler?.constructor);
      if (!subscription || !handler || provider.isAlias) continue;
      const { name } = subscription;
      if (!provider.isDependencyTreeStatic())
        throw new SetupError(
          `The consumer "${name}" depends on a request-scoped provider, but has no request.`,
        );
      if ((found.get(name)?.handler ?? handler).constructor !== handler.constructor)
        throw new SetupError(`Two consumers are named "${name}". Give one @OnChange() another name.`);
      found.set(name, { ...subscription, handler, models: this.modelsOf(subscription, handler) });
    }
    return [...found.values()];
  }

  private modelsOf({ name, entities }: Subscription, handler: ChangeHandler): string[] {
    return (typeof entities === 'function' ? entities(handler as never) : entities).map((entity) => {
      if (!entity)
        throw new SetupError(`The consumer "${name}" names an undefined entity. Look for a circular import.`);
      const owner = this.models.all.find((each) =>
        each.collections.some(({ table }) => table.entity === entity),
      );
      if (owner)
        throw new SetupError(
          `The consumer "${name}" names ${entity.name}, whose changes are those of ${owner.name}.`,
        );
      const table = loggedTable(this.models.of(entity), this.models);
      if (!table)
        throw new SetupError(
          `The consumer "${name}" would get no changes of ${entity.name}. Add @Audited() to it.`,
        );
      return table.model.name;
    });
  }
}
