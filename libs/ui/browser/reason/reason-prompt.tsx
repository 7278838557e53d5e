import { lazy, type ReactNode, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { useRecovery } from '../api/recovery.js';

const ReasonDialog = lazy(() => import('./reason-dialog.js'));

interface Question {
  screen: string;
  answer: (given: boolean) => void;
}

/** Holds a call that was refused for want of a reason, asks for one, and lets the call carry on. */
export function ReasonPrompt(): ReactNode {
  const [question, setQuestion] = useState<Question>();
  const { pathname } = useLocation();

  useRecovery('reason_required', ({ body }) =>
    new Promise<boolean>((answer) => setQuestion({ screen: String(body.screen), answer })).finally(() =>
      setQuestion(undefined),
    ),
  );

  // Leaving the page withdraws the question.
  useEffect(() => () => question?.answer(false), [question, pathname]);

  return question && <ReasonDialog screen={question.screen} onDone={question.answer} />;
}
