import { Box, Button, Group, Stack, TextInput } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import type { FieldMeta } from '#api/core';
import {
  DraftNote,
  ErrorAlert,
  fieldErrors,
  FieldInput,
  type FormProps,
  Panel,
  useCommonMessages,
} from '#ui';
import { useFeatures } from '../../app/feature.js';
import { isEmpty } from '../../fields/field-text.js';
import { UploadProgress } from '../../fields/files/file-drop.js';
import { FilesInput } from '../../fields/files/files-input.js';
import { useMessages } from '../../fields/messages.js';
import { type Row, rowsOf } from '../../fields/rows/row-cell.js';
import classes from '../resources.module.css';
import { isWide, sectionsOf } from '../sections.js';
import { Conflict } from './conflict.js';
import { FromWhen } from './from-when.js';
import { MaskedInput } from './masked-input.js';
import { RowsInput } from './rows-input.js';
import { useRecordForm, type Values } from './use-record-form.js';

export interface FormParts {
  values: Values;
  set: (changes: Values) => void;
  /** By field name, or by a path inside a JSON field: `params.url`. */
  errors: Record<string, string>;
  /** The usual input of a field, if the form has that field. */
  input: (name: string) => ReactNode;
}

interface GeneratedFormProps extends FormProps {
  /** Draws the inputs in place of the generated sections. */
  layout?: (form: FormParts) => ReactNode;
  /** Fields to keep out of the stored draft, besides the masked ones. */
  secret?: string[];
}

function isInRows({ fields = [] }: FieldMeta, path: string): boolean {
  return fields.some(({ name, readOnly }) => !readOnly && path.endsWith(`.${name}`));
}

export function GeneratedForm(props: GeneratedFormProps): ReactNode {
  const { resource, record, layout, onCancel } = props;
  const t = useMessages();
  const common = useCommonMessages();
  const features = useFeatures();
  const { fields, draft, save, submit, review, conflict, onReveal, sending } = useRecordForm(
    props,
    props.secret,
  );
  const isDated = record !== undefined && fields.some(({ dated }) => dated);
  const element = useRef<HTMLFormElement>(null);

  // An error speaks of the value that was sent, so it goes once that value has changed.
  const fieldOf = (path: string): string => /^(custom\.)?[^.]*/.exec(path)![0];
  const answered = Object.entries(fieldErrors(save.error));
  const errors = Object.fromEntries(
    answered.filter(([path]) => save.variables?.values[fieldOf(path)] === draft.values[fieldOf(path)]),
  );
  const shownInPlace = answered
    .map(([path]) => path)
    .filter(
      (path) =>
        path === 'effectiveOn' ||
        fields.some((field) => field.name === (layout || isInRows(field, path) ? fieldOf(path) : path)),
    );

  /** Rows may have been moved or removed since they were sent, and other inputs corrected. */
  function errorInRow(list: string, row: Row, name: string): string | undefined {
    const sent = rowsOf(save.variables?.values[list]);
    const index = sent.findIndex(({ id }) => id === row.id);
    return sent[index]?.[name] === row[name]
      ? fieldErrors(save.error)[`${list}.${index}.${name}`]
      : undefined;
  }

  useEffect(() => {
    element.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [save.error]);

  function input(declared: FieldMeta): ReactNode {
    const { name } = declared;
    const field = record?._can.byApproval?.includes(name)
      ? { ...declared, hint: [declared.hint, t.byApproval].filter(Boolean).join(' ') }
      : declared;
    const shared = {
      resource,
      field,
      values: draft.values,
      value: draft.values[name],
      error: errors[name],
      onChange: (value: unknown) => draft.set({ [name]: value }),
    };
    const source = resource.fields.find((each) => each.name === field.computedFrom);
    if (source && !isEmpty(draft.values[source.name]))
      return (
        <TextInput
          readOnly
          variant="filled"
          label={field.label}
          value={t.computedFrom(source.label)}
          error={errors[name]}
        />
      );
    if (field.masked) {
      return (
        <MaskedInput
          {...shared}
          record={record}
          changed={name in draft.changes}
          onReveal={(value) => onReveal(name, value)}
        />
      );
    }
    const Input = features.map((feature) => feature.inputs?.[`${resource.name}.${name}`]).findLast(Boolean);
    if (Input) return <Input {...shared} />;
    if (field.kind === 'files') return <FilesInput {...shared} record={record} />;
    if (field.kind === 'rows')
      return <RowsInput {...shared} record={record} errors={(row, inner) => errorInRow(name, row, inner)} />;
    return <FieldInput {...shared} />;
  }

  function inputNamed(name: string): ReactNode {
    const field = fields.find((each) => each.name === name);
    return field && input(field);
  }

  function cancel(): void {
    draft.discard();
    onCancel();
  }

  return (
    <form
      ref={element}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        if (!save.isPending && !conflict) submit();
      }}
    >
      <Stack>
        <DraftNote draft={draft} fields={fields} />
        {layout?.({ values: draft.values, set: draft.set, errors, input: inputNamed }) ??
          sectionsOf(fields).map((section) => (
            <Panel key={section.title ?? ''} title={section.title}>
              <div className={classes.inputs}>
                {section.fields.map((field) => (
                  <div key={field.name} data-wide={isWide(field) || undefined}>
                    {input(field)}
                  </div>
                ))}
              </div>
            </Panel>
          ))}
        {isDated && <FromWhen resource={resource} record={record} draft={draft} error={errors.effectiveOn} />}
        {conflict ? (
          <Conflict resource={resource} draft={draft} {...conflict} />
        ) : (
          <>
            <ErrorAlert error={save.error} fields={shownInPlace} />
            <Group gap="xs" className={classes.formButtons}>
              <Button type="submit" loading={save.isPending}>
                {common.save}
              </Button>
              <Button variant="default" onClick={cancel}>
                {common.cancel}
              </Button>
              {sending && (
                <Box flex="1 1 160px">
                  <UploadProgress {...sending} />
                </Box>
              )}
            </Group>
          </>
        )}
      </Stack>
      {review}
    </form>
  );
}
