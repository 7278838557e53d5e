import { SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RelationJson } from '#api/core';
import type { InputProps } from '../../app/feature.js';
import { FieldInput } from '../field-input.js';
import { useMessages } from '../messages.js';

type Way = 'add' | 'remove' | 'replace';

/** Links for many records at once. It adds by default, since replacing drops what each record had. */
export function LinksChange({ value, onChange, ...input }: InputProps): ReactNode {
  const t = useMessages();
  const [way, links] = (
    Array.isArray(value) ? ['replace', value] : Object.entries(value ?? { add: [] })[0]
  ) as [Way, RelationJson[]];
  const change = (next: Way, chosen: unknown): void =>
    onChange(next === 'replace' ? chosen : { [next]: chosen });
  return (
    <>
      <SegmentedControl
        aria-label={input.field.label}
        data={(['add', 'remove', 'replace'] as const).map((each) => ({ value: each, label: t.links[each] }))}
        value={way}
        onChange={(next) => change(next as Way, links)}
      />
      <FieldInput
        {...input}
        field={{ ...input.field, hint: way === 'replace' ? input.field.hint : undefined }}
        value={links}
        onChange={(chosen) => change(way, chosen)}
      />
    </>
  );
}
