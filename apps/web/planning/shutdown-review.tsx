import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { Problem, type SaveReviewProps } from '#ui';
import { PreviewDialog, usePreview } from './preview-dialog.js';

export default function ShutdownReview({ values, onProceed, onCancel }: SaveReviewProps): ReactNode {
  const preview = usePreview('api/shutdowns/preview', values);
  // The save is refused in the same way, and the form shows why at its fields.
  const isRefused = preview.error instanceof Problem && preview.error.errors.length > 0;
  const proceed = useEffectEvent(onProceed);
  useEffect(() => {
    if (isRefused) proceed();
  }, [isRefused]);

  return <PreviewDialog preview={preview} onBook={onProceed} onClose={onCancel} />;
}
