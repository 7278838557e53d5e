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
  toRequestBody,
  useAction,
  useCommonMessages,
  useDraft,
} from '#ui';
import { forgetOtherScreens, rememberAnswer } from '../../api/queries.js';
import { isSameValue } from '../../drafts/use-draft.js';
import { isEmpty } from '../../fields/field-text.js';
import type { Sending } from '../../fields/files/use-transfers.js';
import { rowsToSend } from '../../fields/rows/row-cell.js';
import { useSaveReview } from '../use-save-review.js';
import { datedChanges } from './from-when.js';
import { useFormFiles, withTheirFiles } from './use-form-files.js';
import { useRevealedValues } from './use-revealed-values.js';

export type Values = Record<string, unknown>;

type Submission = Pick<Draft<Values>, 'base' | 'values' | 'changes' | 'version'>;

interface TheirChanges {
  /** The record as the other person left it. */
  latest: RecordJson;
  /** The names of the fields that they changed. A masked one may look as it did before. */
  changed: string[];
}

export interface ConflictProps extends TheirChanges {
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
  onReveal: (name: string, value: unknown) => void;
  sending?: Sending;
}

/** A record's page presets the field that points back to it. */
function presetOf({ name, kind }: FieldMeta, preset: Values): unknown {
  return kind === 'links' && preset[name] ? [preset[name]] : preset[name];
}

function takesFiles({ name, files }: FieldMeta, record?: RecordJson): boolean {
  return (record ? record._can.attach?.includes(name) : files?.mayAttach) ?? false;
}

/** A list that the user may see is never null. */
function isHiddenList({ name, kind }: FieldMeta, record: RecordJson): boolean {
  return (kind === 'rows' || kind === 'links') && record[name] === null;
}

/** The generated form's state: its draft, its save, and the conflict that a save can run into. */
export function useRecordForm({ resource, record, onSaved }: FormProps, secret: string[] = []): RecordForm {
  const common = useCommonMessages();
  const preset = (useLocation().state?.preset ?? {}) as Values;
  const [theirs, setTheirs] = useState<TheirChanges>();
  const files = useFormFiles(resource);
  const revealed = useRevealedValues(resource);
  const masked = resource.fields.filter((field) => field.masked).map(({ name }) => name);

  const offered = resource.fields.filter(({ name }) => record?._can.only?.includes(name) ?? true);
  const fields = offered.filter((field) =>
    field.files
      ? takesFiles(field, record)
      : !field.readOnly &&
        (!record || (!field.immutable && field.name in record && !isHiddenList(field, record))),
  );
  const valuesOf = (source: RecordJson): Values =>
    Object.fromEntries(
      resource.fields.filter(({ name }) => name in source).map(({ name }) => [name, source[name]]),
    );
  const blank = Object.fromEntries(
    fields.map((field) => [
      field.name,
      presetOf(field, preset) ?? field.default ?? (field.kind === 'boolean' ? false : null),
    ]),
  );

  const draft = useDraft('record', {
    initial: record ? valuesOf(record) : blank,
    version: record?.version,
    secret: [
      ...masked,
      ...secret,
      ...resource.fields.filter(({ fields }) => fields?.some((each) => each.masked)).map(({ name }) => name),
    ],
  });

  function bodyOf(submission: Submission): Values {
    const body = plainBodyOf(submission);
    for (const { name } of fields.filter(({ files }) => files)) delete body[name];
    for (const { name } of fields.filter(({ name, kind }) => kind === 'rows' && name in body))
      body[name] = rowsToSend(body[name], submission.base[name]);
    return body;
  }

  function plainBodyOf({ values, changes, version }: Submission): Values {
    if (record) return { ...toRequestBody(resource, datedChanges(changes, values)), version };
    // What was left empty is left out, so that the server's defaults apply.
    const filled = Object.entries(values).filter(([name, value]) => value !== null || name in changes);
    return toRequestBody(resource, Object.fromEntries(filled));
  }

  async function compare({ base, changes }: Submission, latest: RecordJson): Promise<TheirChanges> {
    const visible = resource.fields
      .map(({ name }) => name)
      .filter((name) => !isSameValue(base[name], latest[name]));
    const uncertain = masked.filter(
      (name) => name in changes && !isEmpty(latest[name]) && !visible.includes(name),
    );
    return { latest, changed: [...visible, ...(await revealed.changedSince(latest, uncertain))] };
  }

  /** True when the other change is the user's own: an earlier try was saved, but its response was lost. */
  function isAlreadySaved({ changes }: Submission, latest: RecordJson): boolean {
    const typed = Object.entries(toRequestBody(resource, changes));
    const stored = toRequestBody(resource, latest);
    return typed.every(([name, value]) => !masked.includes(name) && isSameValue(value, stored[name]));
  }

  async function send(submission: Submission): Promise<RecordJson> {
    if (!record) return api.post(resource.path, bodyOf(submission));
    const path = recordPath(resource, record.id);
    try {
      return await api.patch(path, bodyOf(submission));
    } catch (error) {
      if (!(error instanceof Problem && error.code === 'version_conflict')) throw error;
      const latest = await api.get<RecordJson>(path);
      if (isAlreadySaved(submission, latest)) return latest;
      setTheirs(await compare(submission, latest));
      throw error;
    }
  }

  const saveWithFiles = async (submission: Submission): Promise<RecordJson> =>
    files.apply(await send(submission), submission.base, submission.changes);

  const save = useAction(saveWithFiles, {
    success: common.saved,
    inlineError: true,
    // The form is about to close, and loading its record again would be one more logged read.
    refresh: false,
    onSuccess(saved) {
      draft.discard();
      forgetOtherScreens();
      onSaved(saved);
    },
  });

  const [review, startReview] = useSaveReview();
  const submit = (submission: Submission): void =>
    startReview({ resource, record, values: bodyOf(submission), onProceed: () => save.mutate(submission) });

  function resolve(latest: RecordJson, keepMine: boolean): void {
    rememberAnswer(recordPath(resource, latest.id), latest);
    setTheirs(undefined);
    save.reset();
    if (!keepMine) return draft.discard();
    const base = valuesOf(latest);
    const changes = withTheirFiles(fields, draft, latest);
    draft.rebase(base, latest.version);
    draft.set(changes);
    submit({ base, values: { ...base, ...changes }, changes, version: latest.version });
  }

  const conflict = theirs && {
    ...theirs,
    onKeepMine: () => resolve(theirs.latest, true),
    onDropMine: () => resolve(theirs.latest, false),
  };
  const { base, values, changes, version } = draft;
  return {
    fields,
    draft,
    save,
    submit: () => submit({ base, values, changes, version }),
    review,
    conflict,
    onReveal: revealed.remember,
    sending: files.sending,
  };
}
