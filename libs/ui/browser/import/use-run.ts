import type { UseMutationResult } from '@tanstack/react-query';
import { useState } from 'react';
import type { ImportProgress, ImportResult } from '#api/import';
import { useAction } from '#ui';
import { run, type Upload } from './upload.js';

export type Run = UseMutationResult<ImportResult, Error, Upload> & { progress: ImportProgress | undefined };

/** A preview or, with an idempotency key, an import, and how far it has come. */
export function useRun(onDone: (upload: Upload, result: ImportResult) => void, idempotencyKey?: string): Run {
  const [progress, setProgress] = useState<ImportProgress>();
  const action = useAction(
    (upload: Upload) => {
      setProgress({ phase: 'reading', done: 0 });
      return run(upload, setProgress, idempotencyKey);
    },
    {
      inlineError: true,
      refresh: Boolean(idempotencyKey),
      onSuccess: (result, upload) => onDone(upload, result),
    },
  );
  return { ...action, progress: action.isPending ? progress : undefined };
}
