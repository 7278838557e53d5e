import type { Model, Models } from 'keelson/core';
import type { PrivacySettings } from '../privacy.options.js';
import { columnNamed } from './columns.js';

/** Options name models and properties as text, so a typing mistake would quietly keep data for ever. */
export function optionMistakes({ models: policies, retention }: PrivacySettings, models: Models): string[] {
  const mistakes: string[] = [];
  const check = (option: string, name: string, test: (model: Model) => string | false | undefined): void => {
    const model = models.find(name);
    const mistake = model ? test(model) : 'there is no such entity';
    if (mistake) mistakes.push(`PrivacyModule: ${option}.${name}: ${mistake}.`);
  };

  for (const [name, { subject, userName, keep = [], onErasure }] of Object.entries(policies)) {
    check('models', name, (model) => {
      const missing = [subject ?? [], userName ?? [], keep]
        .flat()
        .find(
          (property) =>
            !columnNamed(model, property) && !model.collections.some((each) => each.name === property),
        );
      if (missing) return `it has no column "${missing}"`;
      if (!subject && !model.sensitive) return 'it belongs to no person. Give "subject", or add @Sensitive()';
      if (onErasure !== 'delete') return false;
      if (keep.length > 0) return 'a deleted record cannot keep fields';
      return (
        !subject &&
        !model.sensitive?.subject &&
        'a person is always blanked, since other records point to them'
      );
    });
  }
  for (const [name, { from }] of Object.entries(retention.records)) {
    check('retention.records', name, (model) => {
      const kind = columnNamed(model, from)?.kind;
      return kind !== 'date' && kind !== 'instant' && `"${from}" is not one of its date columns`;
    });
  }
  for (const name of Object.keys(retention.trail))
    if (name !== '*') check('retention.trail', name, () => false);
  return mistakes;
}
