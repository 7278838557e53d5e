// Reads the contributions of Keelson's modules without building a Nest app, which TypeORM's command line does not have.
import type { DynamicModule, FactoryProvider, Type, ValueProvider } from '@nestjs/common';
import { type ExtensionPoint, KeelsonModule, SetupError } from 'keelson/core';
import { DataSource } from 'typeorm';
import {
  type Contribution,
  isKeelsonModule,
  KEELSON_OPTIONS,
  type KeelsonSettings,
} from '../../../core/src/internal.js';

type ContributionProvider = FactoryProvider<Contribution> & Partial<ValueProvider<Contribution>>;

export async function contributedBy<Contract>(
  imports: readonly unknown[],
  point: ExtensionPoint<Contract>,
  dataSource: DataSource,
): Promise<Contract[]> {
  const values: unknown[] = [];
  for (const [type, configured] of await modulesIn(imports)) {
    if (!isKeelsonModule(type)) continue;
    const resolve = (token: unknown): unknown =>
      token === DataSource ? dataSource : optionsOf(configured ?? type.forRoot(), token);
    for (const provider of metadataOf<ContributionProvider>(type, 'providers')) {
      const { provide, useValue, useFactory, inject = [] } = provider;
      if (typeof provide !== 'symbol' || provide.description !== point.key.description) continue;
      values.push(...(useValue ?? (await useFactory(...(await Promise.all(inject.map(resolve)))))).values);
    }
  }
  return values as Contract[];
}

/** The options that the imports give to `KeelsonModule`, if they configure it. */
export async function keelsonOptionsIn(imports: readonly unknown[]): Promise<KeelsonSettings | undefined> {
  const configured = (await modulesIn(imports)).get(KeelsonModule);
  return configured && (optionsOf(configured, KEELSON_OPTIONS) as Promise<KeelsonSettings>);
}

/** Every module that the imports lead to, with the result of its `forRoot` where there is one. */
async function modulesIn(
  imports: readonly unknown[],
  found = new Map<Type, DynamicModule | undefined>(),
): Promise<Map<Type, DynamicModule | undefined>> {
  for (const each of await Promise.all(imports)) {
    const dynamic = (each as Partial<DynamicModule> | undefined)?.module && (each as DynamicModule);
    const type = dynamic?.module ?? each;
    // A forward reference closes a cycle, so it leads to a module that is reached anyway.
    if (!isClass(type)) continue;
    const nested = found.has(type) ? [] : metadataOf(type, 'imports');
    // `forFeature` returns the same class, without the options.
    found.set(type, dynamic?.global ? dynamic : found.get(type));
    await modulesIn([...nested, ...(dynamic?.imports ?? [])], found);
  }
  return found;
}

function optionsOf({ module, providers }: DynamicModule, token: unknown): unknown {
  const options = (providers as FactoryProvider[]).find(({ provide }) => provide === token)!;
  if (options.inject?.length)
    throw new SetupError(`withKeelson: nothing can be injected here. Pass ${module.name}.forRoot(options).`);
  return options.useFactory();
}

function isClass(value: unknown): value is Type {
  return typeof value === 'function';
}

function metadataOf<Item>(module: Type, key: 'imports' | 'providers'): Item[] {
  return Reflect.getMetadata(key, module) ?? [];
}
