import { type Extensions, RecordRules, type Resource } from 'keelson/core';
import { entityOfRules } from '../../../core/src/internal.js';

const known = new WeakMap<Resource, readonly RecordRules[]>();

export function rulesOf(extensions: Extensions, resource: Resource): readonly RecordRules[] {
  const isOwn = (rules: RecordRules): boolean => entityOfRules(rules) === resource.model.entity;
  if (!known.has(resource)) known.set(resource, extensions.all(RecordRules).filter(isOwn));
  return known.get(resource)!;
}
