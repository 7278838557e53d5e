import type { Actor, Call, Model, Resource, Translator } from 'keelson/core';
import type { EventSourceJson, TriggerEvent } from '../api.js';

export function isOwnResource({ declaration }: Resource): boolean {
  return declaration.prefix !== '_keelson';
}

/** The app's own resources, where the actor may read them. */
export function isEventSource(resource: Resource, actor: Actor): boolean {
  return isOwnResource(resource) && resource.allows(actor, 'read');
}

export function isSearchable(resource: Resource, actor: Actor): boolean {
  return isEventSource(resource, actor) && !needsPerson(resource);
}

/** A script can neither give a reason nor sign in again, so it gets no values of such a resource. */
export function needsPerson({ declaration }: Resource): boolean {
  return declaration.asksReason === true || declaration.reauth?.includes('read') === true;
}

/** Whether such an event leaves an audit entry, and so reaches the change feed. */
export function isInFeed({ model: { audited } }: Resource, event: TriggerEvent): boolean {
  return audited !== undefined && !(audited.skipInserts && event === 'created');
}

/** The fields whose changes a trigger can be told of. */
export function watchableFields(resource: Resource): Model['allFields'] {
  const { audited, allFields } = resource.model;
  if (!audited || needsPerson(resource)) return [];
  return allFields.filter((field) => {
    const column = resource.field(field.name)?.column;
    const isLogged = !column?.metadata.isPrimary && !column?.metadata.isUpdateDate;
    return isLogged && !audited.exclude?.includes(column?.property ?? field.name);
  });
}

export function transitionsOf({ model }: Resource): string[] {
  return [...new Set(model.columns.flatMap((column) => column.transitions ?? []))];
}

export function describeEventSource(
  resource: Resource,
  { actor, locale }: Call,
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
    fields: watchableFields(resource).map((field) => ({
      value: field.name,
      label: translator.fieldLabel(locale, field),
    })),
    searchable: isSearchable(resource, actor),
  };
}
