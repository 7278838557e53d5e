import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { RecordJson } from '#api/core';
import { api, DateInput, fieldErrors, FieldInput, FormDialog, type RecordProps, useAction } from '#ui';
import { addMonths, today } from '../leave/dates.js';
import { useMessages } from './messages.js';

const FIELDS = ['jobTitle', 'salary'];

function ProposalDialog({ resource, record, onClose }: RecordProps & { onClose: () => void }): ReactNode {
  const t = useMessages();
  const [values, setValues] = useState<Record<string, unknown>>({});
  const [effectiveOn, setEffectiveOn] = useState(`${addMonths(today().slice(0, 7), 1)}-01`);

  async function send(): Promise<void> {
    const filled = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
    const proposal = { employee: record.id, values: filled, effectiveOn };
    const { id } = await api.post<RecordJson>('api/change-requests', proposal);
    await api.post(`api/change-requests/${id}/transitions/submit`);
  }

  const propose = useAction(send, { success: t.proposed, inlineError: true, onSuccess: onClose });
  const errors = fieldErrors(propose.error);
  return (
    <FormDialog
      title={t.propose}
      submitLabel={t.sendToHr}
      action={propose}
      fields={[...FIELDS, 'effectiveOn']}
      onSubmit={propose.mutate}
      onClose={onClose}
    >
      {t.proposeHint(record._label)}
      {resource.fields
        .filter(({ name }) => FIELDS.includes(name))
        .map((field) => (
          <FieldInput
            key={field.name}
            resource={resource}
            field={field}
            value={values[field.name] ?? null}
            error={errors[field.name]}
            onChange={(value) => setValues({ ...values, [field.name]: value })}
          />
        ))}
      <DateInput
        required
        label={t.from}
        value={effectiveOn}
        error={errors.effectiveOn}
        onChange={setEffectiveOn}
      />
    </FormDialog>
  );
}

export default function ProposeButton(props: RecordProps): ReactNode {
  const t = useMessages();
  const [asking, dialog] = useDisclosure();
  return (
    <>
      <Button variant="default" onClick={dialog.open}>
        {t.propose}
      </Button>
      {asking && <ProposalDialog {...props} onClose={dialog.close} />}
    </>
  );
}
