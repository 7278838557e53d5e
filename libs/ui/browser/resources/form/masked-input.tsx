import { TextInput } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { RecordJson } from '#api/core';
import { FieldInput, type InputProps } from '#ui';
import { isEmpty } from '../../fields/field-text.js';
import { mayReveal, RevealButton, useReveal } from '../../fields/masked-value.js';
import { useMessages } from '../../fields/messages.js';

interface MaskedInputProps extends InputProps {
  record?: RecordJson;
  /** The user has typed into it, so `value` is theirs rather than the mask. */
  changed: boolean;
  onReveal: (value: unknown) => void;
}

function FilledInput({
  record,
  changed,
  onReveal,
  ...input
}: MaskedInputProps & { record: RecordJson }): ReactNode {
  const t = useMessages();
  const { resource, field, value } = input;
  const reveal = useReveal({ resource, record, field }, onReveal);
  const allowed = mayReveal(field, record);
  const element = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (reveal.data) element.current?.querySelector<HTMLElement>('input, textarea')?.focus();
  }, [reveal.data]);

  return (
    <div ref={element}>
      {changed || reveal.data ? (
        <FieldInput {...input} value={changed ? value : reveal.data?.value} />
      ) : (
        <TextInput
          readOnly
          variant="filled"
          label={field.label}
          description={allowed ? [field.hint, t.revealToEdit].filter(Boolean).join(' ') : t.staysHidden}
          value={String(record[field.name])}
          error={input.error}
          rightSectionPointerEvents="all"
          rightSection={allowed ? <RevealButton field={field} reveal={reveal} /> : <IconLock size={15} />}
        />
      )}
    </div>
  );
}

/** Anyone may fill an empty masked field. A filled one can be changed only after it has been revealed. */
export function MaskedInput({ record, changed, onReveal, ...input }: MaskedInputProps): ReactNode {
  const t = useMessages();
  const { field } = input;
  if (record && !isEmpty(record[field.name]))
    return <FilledInput {...input} record={record} changed={changed} onReveal={onReveal} />;
  return <FieldInput {...input} field={{ ...field, hint: field.hint ?? t.hiddenOnceSaved }} />;
}
