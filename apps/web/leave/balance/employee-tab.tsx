import { Button, NumberInput, Textarea, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { api, DraftNote, fieldErrors, FormDialog, type RecordProps, useAction, useDraft, useMeta } from '#ui';
import { managesLeave, ownEmployeeId } from '../rights.js';
import { BalancePanel } from './balance-panel.js';
import { useMessages } from './messages.js';

function AdjustDialog({ employeeId, onClose }: { employeeId: string; onClose: () => void }): ReactNode {
  const t = useMessages();
  const draft = useDraft('adjustment', { initial: { days: '' as string | number, date: '', reason: '' } });
  const { days, date, reason } = draft.values;
  function close(): void {
    draft.discard();
    onClose();
  }
  const adjust = useAction(
    () =>
      api.post(`api/employees/${employeeId}/leave-adjustments`, {
        days: Number(days),
        reason,
        date: date || undefined,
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
      <NumberInput
        required
        data-autofocus
        hideControls
        step={0.5}
        allowedDecimalSeparators={['.', ',']}
        label={t.adjustDays}
        description={t.adjustDaysHint}
        value={days}
        error={errors.days}
        onChange={(value) => draft.set({ days: value })}
      />
      <TextInput
        type="date"
        label={t.adjustDate}
        description={t.adjustDateHint}
        value={date}
        error={errors.date}
        onChange={({ target }) => draft.set({ date: target.value })}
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
  const adjust = managesLeave(meta) && employeeId !== ownEmployeeId(meta) && (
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
