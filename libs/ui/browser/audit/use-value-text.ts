import type { AuditEntryJson } from '#api/audit';
import type { FieldMeta } from '#api/core';
import { useFieldText, useMeta } from '#ui';

/** A diff holds each value as neutral text. This reads it back into the shape that records have. */
function parse({ kind }: FieldMeta, text: string): unknown {
  if (kind === 'boolean') return text === 'true';
  if (kind === 'choices') return text ? text.split(', ') : [];
  const [amount, currency] = text.split(' ');
  return kind === 'money' ? { amount, currency } : text;
}

/** Gives the function that writes a value of the entry's diff as the record's own page would. */
export function useValueText({ model, labels }: AuditEntryJson): (name: string, value: string) => string {
  const fieldText = useFieldText();
  const fields = useMeta().resources.find((resource) => resource.model === model)?.fields;

  return (name, value) => {
    const related = labels?.relations[`${name}:${value}`];
    // A field of a child row is named `lines.0.quantity`.
    const [own, , inner] = name.split('.');
    const rows = fields?.find((each) => each.name === own)?.fields;
    const field = rows
      ? rows.find((each) => each.name === inner)
      : fields?.find((each) => each.name === name);
    if (related !== undefined || !field || field.masked) return related ?? value;
    // Raw SQL can store what no form would.
    const isOdd = field.kind === 'money' && !/^-?[\d.]+ [A-Z]{3}$/.test(value);
    return isOdd || ['json', 'relation', 'links', 'files'].includes(field.kind)
      ? value
      : fieldText(field, parse(field, value));
  };
}
