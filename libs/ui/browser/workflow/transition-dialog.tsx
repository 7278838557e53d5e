import { Text, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ResourceMeta } from '#api/core';
import type { TransitionJson } from '#api/workflow';
import { fieldErrors } from '../api/problem.js';
import { FieldInput } from '../fields/field-input.js';
import { FormDialog } from '../parts/form-dialog.js';
import { useMessages } from './messages.js';
import type { TransitionAction } from './transitions.js';

export const MAX_COMMENT_LENGTH = 1000;

interface TransitionDialogProps {
  resource: ResourceMeta;
  /** Names the record. */
  title: string;
  transition: TransitionJson;
  action: TransitionAction;
  /** What the user has typed so far. */
  comment?: string;
  onClose: () => void;
}

/** Asks for a transition's comment and inputs, and takes it. */
export function TransitionDialog(props: TransitionDialogProps): ReactNode {
  const { resource, title, transition, action, onClose } = props;
  const t = useMessages();
  const [comment, setComment] = useState(props.comment ?? '');
  const [values, setValues] = useState<Record<string, unknown>>({});
  const errors = fieldErrors(action.error);

  function submit(): void {
    const given = transition.inputs.flatMap(({ name, kind, required }) => {
      const value = values[name] ?? (kind === 'boolean' && required ? false : null);
      return value === null ? [] : [[name, value] as const];
    });
    action.mutate({ transition, comment, input: Object.fromEntries(given) }, { onSuccess: onClose });
  }

  return (
    <FormDialog
      title={transition.label}
      submitLabel={transition.label}
      danger={transition.role === 'refusal'}
      action={action}
      fields={['comment', ...transition.inputs.map(({ name }) => name)]}
      onSubmit={submit}
      onClose={() => {
        action.reset();
        onClose();
      }}
    >
      <Text size="sm" fw={500}>
        {title}
      </Text>
      {transition.inputs.map((field) => (
        <FieldInput
          key={field.name}
          resource={resource}
          field={field}
          value={values[field.name] ?? null}
          onChange={(value) => setValues((earlier) => ({ ...earlier, [field.name]: value }))}
          error={errors[field.name]}
        />
      ))}
      <Textarea
        label={t.comment}
        required={transition.comment === 'required'}
        data-autofocus={transition.inputs.length === 0 || undefined}
        autosize
        minRows={2}
        maxLength={MAX_COMMENT_LENGTH}
        value={comment}
        onChange={(event) => setComment(event.currentTarget.value)}
        error={errors.comment}
      />
    </FormDialog>
  );
}
