import { Money } from 'keelson/core';
import { type ModelField } from '../../../core/src/internal.js';
import { readValue, Refusal } from '../validation/read-value.js';

const flags = new Map(Object.entries({ true: true, yes: true, false: false, no: false }));

/** A value of one type as another, or a `Refusal` where that would lose or change something. */
export function converted(value: unknown, to: ModelField): unknown {
  const text = value instanceof Money ? Object.values(value.toJSON()).join(' ') : String(value);
  switch (to.kind) {
    case 'number':
      // `00308` and `1.200` would not come back as they were typed.
      return readValue(String(Number(text)) === text ? Number(text) : text, to);
    case 'boolean':
      return readValue(flags.get(text.toLowerCase()) ?? text, to);
    case 'money': {
      const [, amount, currency] = /^(\S+)(?: (\S+))?$/.exec(text) ?? [];
      return readValue({ amount, currency }, to);
    }
    default:
      return !to.multiline && text.includes('\n') ? new Refusal('not_text') : readValue(text, to);
  }
}
