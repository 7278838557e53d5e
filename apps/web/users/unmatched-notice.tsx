import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { useMeta } from '#ui';
import { useMessages } from './messages.js';

/** Explains on the start page why someone sees so little. */
export function UnmatchedNotice(): ReactNode {
  const t = useMessages();
  const { modules, resources } = useMeta();
  const { unmatched } = modules.users as { unmatched?: keyof typeof t.reasons };
  // A link from a mail may lead anywhere, and someone with no rights would find only a refusal there.
  const belongsHere = useLocation().pathname === '/' || resources.length === 0;
  if (!unmatched || !belongsHere) return null;
  return (
    <Alert role="status" color="yellow" title={t.notLinked} mb="md">
      {t.reasons[unmatched]} {t.whatNext}
    </Alert>
  );
}
