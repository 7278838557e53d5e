import { Injectable } from '@nestjs/common';
import { ModulesContainer } from '@nestjs/core';
import { Contribution, type ExtensionPoint } from './extension-point.js';

/** Finds what the app's modules provide, wherever they sit in the module tree. */
@Injectable()
export class Extensions {
  private readonly found = new Map<ExtensionPoint<unknown>, unknown[]>();

  constructor(private readonly modules: ModulesContainer) {}

  /** Do not call it in a constructor: other providers may not be built yet. */
  all<Contract>(point: ExtensionPoint<Contract>): readonly Contract[] {
    if (!this.found.has(point)) {
      const values = this.instances().flatMap((instance) => {
        if (instance instanceof Contribution) return instance.point === point ? instance.values : [];
        return Reflect.getMetadata(point.key, instance.constructor) ? [instance] : [];
      });
      this.found.set(point, [...new Set(values)]);
    }
    return this.found.get(point) as Contract[];
  }

  /** The provider of a token, if any module has one. Do not call it in a constructor either. */
  optional<Service>(token: abstract new (...dependencies: never[]) => Service): Service | undefined {
    for (const module of this.modules.values()) {
      const wrapper = module.providers.get(token);
      if (wrapper) return wrapper.instance as Service;
    }
    return undefined;
  }

  private instances(): object[] {
    return [...this.modules.values()]
      .flatMap((module) => [...module.providers.values()])
      .filter((wrapper) => !wrapper.isAlias && wrapper.isDependencyTreeStatic())
      .map((wrapper): unknown => wrapper.instance)
      .filter(
        (instance): instance is object =>
          typeof instance === 'object' && typeof instance?.constructor === 'function',
      );
  }
}
