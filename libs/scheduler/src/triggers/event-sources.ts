import type { Actor, Resource, Translator } from 'keelson/core';
import type { EventSourceJson } from '../api.js';

/** The app's own resources, where the actor may read them. */
export function isEventSource(resource: Resource, actor: Actor): boolean {
  return resource.declaration.prefix !== '_keelson' && resource.allows(actor, 'read');
}

export function transitionsOf({ model }: Resource): string[] {
  return [...new Set(model.columns.flatMap((column) => column.transitions ?? []))];
}

export function describeEventSource(
  resource: Resource,
  locale: string,
  translator: Translator,
): EventSourceJson {
  return {
    value: resource.name,
    label: translator.translate(locale, `resource.${resource.name}`),
    transitions: transitionsOf(resource).map((name) => ({
      value: name,
      label:
        translator.find(locale, `workflow.${resource.model.name}.${name}`) ??
        translator.translate(locale, `workflow.${name}`),
    })),
  };
}
