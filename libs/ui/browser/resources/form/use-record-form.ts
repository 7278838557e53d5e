import type { UseMutationResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'react-router';
import type { FieldMeta, RecordJson } from '#api/core';
import {
  api,
  type Draft,
  type FormProps,
  Problem,
  recordPath,
  reloadMeta,
  toRequestBody,
  useAction,
  useCommonMessages,
  useDraft,
} from '#ui';
import { forgetOtherScreens, rememberAnswer } from '../../api/queries.js';
import { useSaveReview } from '../use-save-review.js';

export type Values = Record<string, unknown>;

type Submission = Pick<Draft<Values>, 'values' | 'changes' | 'version'>;

export interface ConflictProps {
  /** The record as the other person left it. */
  latest: RecordJson;
  onKeepMine: () => void;
  onDropMine: () => void;
}

interface RecordForm {
  fields: FieldMeta[];
  draft: Draft<Values>;
  save: UseMutationResult<RecordJson, Error, Submission>;
  /** Saves the draft, after any review that a feature asks for. */
  submit: () => void;
  review: ReactNode;
  conflict?: ConflictProps;
}

/** The generated form's state: its draft, its save, and the conflict that a save can run into. */
export function useRecordForm({ resource, record, onSaved }: FormProps): RecordForm {
  const common = useCommonMessages();
  const preset = (useLocation().state?.preset ?? {}) as Values;
  const [latest, setLatest] = useState<RecordJson>();

  const fields = resource.fields.filter(
    (field) => !field.readOnly && (!record || (!field.immutable && field.name in record)),
  );
  const valuesOf = (source: RecordJson): Values =>
    Object.fromEntries(
      resource.fields.filter(({ name }) => name in source).map(({ name }) => [name, source[name]]),
    );
  const blank = Object.fromEntries(
    fields.map((field) => [
      field.name,
      preset[field.name] ?? field.default ?? (field.kind === 'boolean' ? false : null),
    ]),
  );

  const draft = useDraft('record', {
    initial: record ? valuesOf(record) : blank,
    version: record?.version,
    secret: resource.fields.filter((field) => field.masked).map(({ name }) => name),
  });

  function bodyOf({ values, changes, version }: Submission): Values {
    if (record) return { ...toRequestBody(resource, changes), version };
    // What was left empty is left out, so that the server's defaults apply.
    const filled = Object.entries(values).filter(([name, value]) => value !== null || name in changes);
    return toRequestBody(resource, Object.fromEntries(filled));
  }

  async function send(submission: Submission): Promise<RecordJson> {
    if (!record) return api.post(resource.path, bodyOf(submission));
    const path = recordPath(resource, record.id);
    try {
      return await api.patch(path, bodyOf(submission));
    } catch (error) {
      if (error instanceof Problem && error.code === 'version_conflict')
        setLatest(await api.get<RecordJson>(path));
      throw error;
    }
  }

  const save = useAction(send, {
    success: common.saved,
    inlineError: true,
    // The form is about to close, and loading its record again would be one more logged read.
    refresh: false,
    onSuccess(saved) {
      draft.discard();
      forgetOtherScreens();
      void reloadMeta();
      onSaved(saved);
    },
  });

  const [review, startReview] = useSaveReview();
  const submit = (): void =>
    startReview({ resource, record, values: bodyOf(draft), onProceed: () => save.mutate(draft) });

  function resolve(current: RecordJson, keepMine: boolean): void {
    rememberAnswer(recordPath(resource, current.id), current);
    setLatest(undefined);
    if (keepMine) {
      const base = valuesOf(current);
      draft.rebase(base, current.version);
      save.mutate({
        values: { ...base, ...draft.changes },
        changes: draft.changes,
        version: current.version,
      });
    } else {
      draft.discard();
      save.reset();
    }
  }

  const conflict = latest && {
    latest,
    onKeepMine: () => resolve(latest, true),
    onDropMine: () => resolve(latest, false),
  };
  return { fields, draft, save, submit, review, conflict };
}
