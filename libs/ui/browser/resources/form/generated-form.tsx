import { Button, Group, Stack } from '@mantine/core';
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
import classes from '../resources.module.css';
import { isWide, sectionsOf } from '../sections.js';
import { Conflict } from './conflict.js';
import { MaskedInput } from './masked-input.js';
import { useRecordForm } from './use-record-form.js';

export function GeneratedForm(props: FormProps): ReactNode {
  const { resource, record, onCancel } = props;
  const common = useCommonMessages();
  const features = useFeatures();
  const { fields, draft, save, conflict } = useRecordForm(props);
  const element = useRef<HTMLFormElement>(null);

  // An error speaks of the value that was sent, so it goes once that value has changed.
  const errors = fieldErrors(save.error);
  const errorOf = (name: string): string | undefined =>
    save.variables?.values[name] === draft.values[name] ? errors[name] : undefined;

  useEffect(() => {
    element.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [save.error]);

  function input(field: FieldMeta): ReactNode {
    const { name } = field;
    const shared = {
      resource,
      field,
      values: draft.values,
      value: draft.values[name],
      error: errorOf(name),
      onChange: (value: unknown) => draft.set({ [name]: value }),
    };
    if (field.masked) return <MaskedInput {...shared} record={record} changed={name in draft.changes} />;
    const Input =
      features.map((feature) => feature.inputs?.[`${resource.name}.${name}`]).findLast(Boolean) ?? FieldInput;
    return <Input {...shared} />;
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
        if (!save.isPending && !conflict) save.mutate(draft);
      }}
    >
      <Stack>
        <DraftNote draft={draft} />
        {sectionsOf(fields).map((section) => (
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
        {conflict ? (
          <Conflict resource={resource} draft={draft} {...conflict} />
        ) : (
          <>
            <ErrorAlert error={save.error} fields={fields.map(({ name }) => name)} />
            <Group gap="xs" className={classes.formButtons}>
              <Button type="submit" loading={save.isPending}>
                {common.save}
              </Button>
              <Button variant="default" onClick={cancel}>
                {common.cancel}
              </Button>
            </Group>
          </>
        )}
      </Stack>
    </form>
  );
}
