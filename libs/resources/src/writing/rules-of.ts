import { type Extensions, RecordRules, type Resource } from 'keelson/core';
import { entityOfRules } from '../../../core/src/internal.js';

export function rulesOf(extensions: Extensions, { model }: Resource): RecordRules[] {
  return extensions.all(RecordRules).filter((rules) => entityOfRules(rules) === model.entity);
}
