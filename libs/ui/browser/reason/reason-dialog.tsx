import { Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { api, defineMessages, fieldErrors, FormDialog, useAction, useResource } from '#ui';

const useMessages = defineMessages({
  en: {
    title: 'Why do you need to see this?',
    explanation: (screen = 'This screen') =>
      `${screen}: access needs a reason. It is recorded with your name beside everything that you open here.`,
    reason: 'Reason',
    hint: '3 to 300 characters.',
    proceed: 'Continue',
  },
  tr: {
    title: 'Bunu neden görmeniz gerekiyor?',
    explanation: (screen = 'Bu ekran') =>
      `${screen}: erişim için gerekçe gerekir. Gerekçeniz, burada açtığınız her şeyle birlikte adınıza kaydedilir.`,
    reason: 'Gerekçe',
    hint: '3 ile 300 karakter arası.',
    proceed: 'Devam et',
  },
});

export default function ReasonDialog({
  screen,
  onDone,
}: {
  screen: string;
  onDone: (given: boolean) => void;
}): ReactNode {
  const t = useMessages();
  const [reason, setReason] = useState('');
  const give = useAction(() => api.post('_keelson/reason', { screen, reason: reason.trim() }), {
    onSuccess: () => onDone(true),
    inlineError: true,
    refresh: false,
  });

  return (
    <FormDialog
      title={t.title}
      submitLabel={t.proceed}
      action={give}
      fields={['reason']}
      onSubmit={give.mutate}
      onClose={() => onDone(false)}
    >
      {t.explanation(useResource(screen)?.label)}
      <Textarea
        label={t.reason}
        description={t.hint}
        required
        data-autofocus
        rows={3}
        maxLength={300}
        value={reason}
        error={fieldErrors(give.error).reason}
        onChange={(event) => setReason(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
