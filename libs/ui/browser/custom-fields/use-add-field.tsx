import { Anchor, Modal } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { RecordJson, ResourceMeta } from '#api/core';
import { useResource } from '#ui';
import { refreshScreen } from '../api/queries.js';
import { nameFor, useOpenResources } from './definitions.js';
import FieldForm from './field-form.js';
import { useMessages } from './messages.js';

interface AddField {
  /** The button for one column, or nothing for a user who may not add fields. */
  offer: (heading: string) => ReactNode;
  dialog: ReactNode;
}

/** Makes a field of a file's column. `onAdded` gets its name once the resource has it. */
export function useAddField(
  resource: ResourceMeta,
  onAdded: (heading: string, name: string) => void,
): AddField {
  const t = useMessages();
  const [label, setLabel] = useState<string>();
  const definitions = useResource('custom-fields');
  const isOpen = useOpenResources().some(({ value }) => value === resource.name);
  const offer = (heading: string): ReactNode =>
    isOpen && (
      <Anchor
        component="button"
        type="button"
        size="xs"
        aria-label={t.addColumn(heading)}
        onClick={() => setLabel(heading)}
      >
        {t.add}
      </Anchor>
    );
  if (!definitions || label === undefined) return { offer, dialog: null };

  const suggested: Record<string, string> = {
    resource: resource.name,
    label,
    name: nameFor(label),
    type: 'text',
  };
  const fields = definitions.fields.map((field) => ({
    ...field,
    default: suggested[field.name] ?? field.default,
  }));
  const close = (): void => setLabel(undefined);
  const added = ({ name }: RecordJson): void => {
    void refreshScreen().then(() => {
      onAdded(label, `custom.${String(name)}`);
      close();
    });
  };
  const dialog = (
    <Modal opened onClose={close} title={t.addColumn(label)} size="lg">
      <FieldForm resource={{ ...definitions, fields }} onSaved={added} onCancel={close} />
    </Modal>
  );
  return { offer, dialog };
}
