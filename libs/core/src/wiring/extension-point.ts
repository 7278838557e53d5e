import { type InjectionToken, type Provider, SetMetadata } from '@nestjs/common';

/** A token that any number of modules can provide. `Extensions.all(point)` collects what they gave. */
export class ExtensionPoint<Contract> {
  declare readonly contract: Contract;
  readonly key: symbol;

  constructor(name: string) {
    this.key = Symbol(name);
  }
}

export class Contribution {
  constructor(
    readonly point: ExtensionPoint<unknown>,
    readonly values: readonly unknown[],
  ) {}
}

/** A provider that adds plain values to an extension point. */
export function contribute<Contract>(
  point: ExtensionPoint<Contract>,
  ...values: NoInfer<Contract>[]
): Provider {
  return { provide: Symbol(point.key.description), useValue: new Contribution(point, values) };
}

/** A provider that adds values made from other providers, such as a module's options. */
export function contributeFrom<Contract, Dependencies extends unknown[]>(
  point: ExtensionPoint<Contract>,
  inject: InjectionToken[],
  make: (...dependencies: Dependencies) => NoInfer<Contract>[],
): Provider {
  return {
    provide: Symbol(point.key.description),
    inject,
    useFactory: (...dependencies: Dependencies) => new Contribution(point, make(...dependencies)),
  };
}

/** Adds the decorated provider to an extension point. */
export function Contributes<Contract>(
  point: ExtensionPoint<Contract>,
): (provider: new (...dependencies: never[]) => Contract) => void {
  return (provider) => void SetMetadata(point.key, true)(provider);
}
