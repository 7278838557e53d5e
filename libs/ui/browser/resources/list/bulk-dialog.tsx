import { Button, Group, List, Modal, Select, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FieldMeta, ResourceMeta } from '#api/core';
import type { BulkOutcome, DeletePreviewJson } from '#api/resources';
import {
  api,
  DraftNote,
  fieldErrors,
  FieldInput,
  FormDialog,
  notify,
  toRequestBody,
  useAction,
  useApi,
  useCommonMessages,
  useDialogDraft,
} from '#ui';
import { LinksChange } from '../../fields/links/links-change.js';
import { EffectList } from '../../parts/effect-list.js';
import { DeleteEffects } from '../delete-effects.js';
import { FirstDayInput } from '../first-day-input.js';
import { toParameters } from './list-state.js';
import { useMessages } from './messages.js';
import type { Grid } from './use-grid.js';
import type { Selection } from './use-selection.js';

export type BulkAction = 'update' | 'delete';

/** A masked value is changed one record at a time, by someone who has seen it. */
export function bulkFields(resource: ResourceMeta): FieldMeta[] {
  return resource.fields.filter(
    (field) =>
      !field.readOnly &&
      !field.immutable &&
      !field.masked &&
      field.kind !== 'rows' &&
      field.name !== resource.importKey,
  );
}

export function Failures({
  title,
  failed,
  onClose,
}: Pick<BulkOutcome, 'failed'> & { title: string; onClose: () => void }): ReactNode {
  const t = useMessages();
  return (
    <Modal opened title={title} onClose={onClose}>
      <Stack fz="sm" gap="xs">
        {t.leftAlone(failed.length)}
        <List size="sm" spacing={4}>
          {failed.map(({ id, label, detail }) => (
            <List.Item key={id}>
              <b>{label}</b>: {detail}
            </List.Item>
          ))}
        </List>
        <Group justify="flex-end">
          <Button onClick={onClose}>{useCommonMessages().close}</Button>
        </Group>
      </Stack>
    </Modal>
  );
}

interface BulkDialogProps {
  grid: Grid;
  selection: Selection;
  action: BulkAction;
  onClose: () => void;
}

export function BulkDialog({ grid, selection, action, onClose }: BulkDialogProps): ReactNode {
  const t = useMessages();
  const common = useCommonMessages();
  const { resource, state } = grid;
  const preview = useApi<DeletePreviewJson>(`${resource.path}/delete/preview`, {
    enabled: action === 'delete',
  });
  const { draft, close } = useDialogDraft(`bulk ${action} ${resource.name}`, {
    initial: { name: null as string | null, value: null as unknown, effectiveOn: '' },
    onClose,
  });
  const { value, effectiveOn } = draft.values;
  const fieldNamed = (name: string | null): FieldMeta | undefined =>
    bulkFields(resource).find((candidate) => candidate.name === name);
  const field = fieldNamed(draft.values.name);
  const Input = field?.kind === 'links' ? LinksChange : FieldInput;
  const summary = action === 'update' ? t.changed : t.deleted;

  function send(route: string): Promise<BulkOutcome> {
    const values = field && {
      ...toRequestBody(resource, { [field.name]: value }),
      ...(field.dated && effectiveOn ? { effectiveOn } : {}),
    };
    const { chosen } = selection;
    const query = 'all' in chosen ? toParameters({ q: state.q, filters: state.filters }) : undefined;
    return api.post(`${resource.path}/${route}`, { action, values, ...chosen }, { query });
  }

  const run = useAction(() => send('bulk'), {
    inlineError: true,
    onSuccess({ done, failed }) {
      selection.choose(failed.map(({ id }) => id));
      if (failed.length > 0) return;
      notify.success(summary(done));
      close();
    },
  });
  // It stops to ask only if something follows from the change.
  const rehearsal = useAction(() => send('bulk/preview'), {
    inlineError: true,
    refresh: false,
    onSuccess: ({ effects }) => effects ?? run.mutate(),
  });
  const error = run.error ?? rehearsal.error;

  function chooseField(name: string | null): void {
    const kind = fieldNamed(name)?.kind;
    draft.set({ name, value: kind === 'boolean' ? false : kind === 'links' ? { add: [] } : null });
  }

  if (run.data?.failed.length)
    return <Failures title={summary(run.data.done)} failed={run.data.failed} onClose={close} />;

  if (rehearsal.data?.effects) {
    return (
      <FormDialog
        size="lg"
        title={t.effectsTitle}
        submitLabel={action === 'delete' ? common.delete : t.change}
        danger={action === 'delete'}
        action={run}
        onSubmit={run.mutate}
        onClose={rehearsal.reset}
      >
        <EffectList effects={rehearsal.data.effects} />
      </FormDialog>
    );
  }

  const isPending = rehearsal.isPending || run.isPending;
  const dialog = { action: { isPending, error }, onSubmit: rehearsal.mutate, onClose: close };
  if (action === 'delete') {
    return (
      <FormDialog
        {...dialog}
        title={t.deleteTitle(selection.count)}
        submitLabel={common.delete}
        danger
        disabled={!preview.data}
      >
        <DeleteEffects preview={preview} />
      </FormDialog>
    );
  }
  return (
    <FormDialog
      {...dialog}
      title={t.changeTitle(selection.count)}
      submitLabel={t.change}
      disabled={!field}
      fields={field && [field.name, 'effectiveOn']}
    >
      <DraftNote draft={draft} />
      <Select
        label={t.field}
        data-autofocus
        allowDeselect={false}
        data={bulkFields(resource).map(({ name, label }) => ({ value: name, label }))}
        value={field?.name ?? null}
        onChange={chooseField}
      />
      {field && (
        <Input
          key={field.name}
          resource={resource}
          field={{ ...field, hint: field.required || field.kind === 'boolean' ? field.hint : t.emptyClears }}
          value={value}
          error={fieldErrors(error)[field.name]}
          onChange={(typed) => draft.set({ value: typed })}
        />
      )}
      {field?.dated && (
        <FirstDayInput
          fields={[field]}
          value={effectiveOn}
          error={fieldErrors(error).effectiveOn}
          onChange={(date) => draft.set({ effectiveOn: date })}
        />
      )}
    </FormDialog>
  );
}
