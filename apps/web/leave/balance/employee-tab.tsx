import { Button, NativeSelect, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { ListJson } from '#api/core';
import {
  api,
  DateInput,
  DecimalInput,
  DraftNote,
  fieldErrors,
  FormDialog,
  type RecordProps,
  toNumber,
  useAction,
  useApi,
  useDialogDraft,
  useMeta,
} from '#ui';
import { isHrFor } from '../rights.js';
import { BalancePanel } from './balance-panel.js';
import { useMessages } from './messages.js';

function AdjustDialog({ employeeId, onClose }: { employeeId: string; onClose: () => void }): ReactNode {
  const t = useMessages();
  const { draft, close } = useDialogDraft(`adjustment ${employeeId}`, {
    initial: { days: '', date: '', reason: '', type: '' },
    onClose,
  });
  const { days, date, reason, type } = draft.values;
  const ownBalances =
    useApi<ListJson>('api/leave-types', { query: { 'filter[ownBalance][eq]': 'true' } }).data?.items ?? [];
  const adjust = useAction(
    () =>
      api.post(`api/employees/${employeeId}/leave-adjustments`, {
        // Nobody adjusts by thousands of days, so a comma is a decimal mark in any language.
        days: toNumber(days.replace(',', '.')),
        reason,
        date: date || undefined,
        type: type || undefined,
      }),
    { success: t.adjusted, inlineError: true, onSuccess: close },
  );
  const errors = fieldErrors(adjust.error);
  return (
    <FormDialog
      title={t.adjust}
      submitLabel={t.adjust}
      action={adjust}
      fields={['days', 'date', 'reason']}
      onSubmit={adjust.mutate}
      onClose={close}
    >
      <DraftNote draft={draft} />
      {ownBalances.length > 0 && (
        <NativeSelect
          label={t.adjustWhich}
          data={[
            { value: '', label: t.mainBalance },
            ...ownBalances.map(({ id, _label }) => ({ value: String(id), label: _label })),
          ]}
          value={type}
          onChange={({ target }) => draft.set({ type: target.value })}
        />
      )}
      <DecimalInput
        required
        data-autofocus
        // A phone's keypad for decimals has no minus sign.
        inputMode="text"
        label={t.adjustDays}
        description={t.adjustDaysHint}
        value={days}
        error={errors.days}
        onChange={(typed) => draft.set({ days: typed })}
      />
      <DateInput
        label={t.adjustDate}
        description={t.adjustDateHint}
        value={date}
        error={errors.date}
        onChange={(typed) => draft.set({ date: typed })}
      />
      <Textarea
        required
        maxLength={500}
        label={t.reason}
        description={t.reasonHint}
        value={reason}
        error={errors.reason}
        onChange={({ target }) => draft.set({ reason: target.value })}
      />
    </FormDialog>
  );
}

export default function EmployeeTab({ record }: RecordProps): ReactNode {
  const t = useMessages();
  const meta = useMeta();
  const [adjusting, dialog] = useDisclosure();
  const employeeId = String(record.id);
  const adjust = isHrFor(record, meta) && (
    <Button variant="default" onClick={dialog.open}>
      {t.adjust}
    </Button>
  );
  return (
    <>
      <BalancePanel employeeId={employeeId} actions={adjust} />
      {adjusting && <AdjustDialog employeeId={employeeId} onClose={dialog.close} />}
    </>
  );
}
