import { Injectable, type Type } from '@nestjs/common';
import { checkOptions } from 'keelson/core';
import { z } from 'zod';
import type { RecordChange } from './record-change.js';

/** Runs in a unit of work, which also stores the consumer's new position. If it throws, it gets the batch again. */
export interface ChangeHandler {
  /** The signal fires at the timeout, or when the process stops waiting at shutdown. */
  onChange(changes: readonly RecordChange[], signal: AbortSignal): Promise<void> | void;
}

const onChangeOptions = z.strictObject({
  /** The position is stored under it. The class's name by default. */
  name: z.string().regex(/^[\w.-]{1,100}$/, 'Use 1 to 100 letters, digits, dots, dashes and underscores'),
  /** The most changes in one call. 500 by default. */
  batchSize: z.int().min(1).max(5000).default(500),
  /** For each call. One minute by default. */
  timeoutMs: z.int32().min(1).default(60_000),
});
export type OnChangeOptions = Partial<z.input<typeof onChangeOptions>>;

/** Entities that only the running app knows, such as those of all its resources. */
type Entities = readonly Type[] | ((handler: never) => readonly Type[]);

export type Subscription = z.output<typeof onChangeOptions> & { readonly entities: Entities };

const subscriptions = new WeakMap<object, Subscription>();

/**
 * Gives a provider each committed change to the `@Audited()` entities, whatever made it: at least once, in batches,
 * and in order for each record.
 *
 * @example
 * @OnChange(Claim)
 * export class ClaimIndexer implements ChangeHandler {
 *   async onChange(changes: readonly RecordChange[]): Promise<void> {}
 * }
 */
export function OnChange(
  entities: Type | readonly Type[],
  options: OnChangeOptions = {},
): (provider: Type<ChangeHandler>) => void {
  return Subscribe([entities].flat(), options);
}

export function Subscribe(
  entities: Entities,
  options: OnChangeOptions,
): (provider: Type<ChangeHandler>) => void {
  return (provider) => {
    const settings = checkOptions(`@OnChange() of ${provider.name}`, onChangeOptions, {
      name: provider.name,
      ...options,
    });
    if (subscriptions.has(provider))
      throw new Error(`${provider.name} has @OnChange() twice. Pass its entities as one list.`);
    Injectable()(provider);
    subscriptions.set(provider, { ...settings, entities });
  };
}

export function subscriptionOf(provider: unknown): Subscription | undefined {
  return subscriptions.get(provider as object);
}
