import { NativeSelect, Select } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { FieldMeta, ResourceMeta } from '#api/core';
import { FieldInput, FormDialog, useCommonMessages } from '#ui';
import {
  type Condition,
  conditionOf,
  conditionsFor,
  isUnary,
  type Labels,
  toFieldValue,
  toFilterValue,
  useConditionText,
  useFilterFields,
} from './filter-fields.js';
import type { Filter } from './list-state.js';
import { useMessages } from './messages.js';

interface FilterDialogProps {
  resource: ResourceMeta;
  /** The filter to change, and the labels of the records that it names. */
  filter?: Filter;
  labels?: Labels;
  onApply: (filter: Filter) => void;
  onClose: () => void;
}

export function FilterDialog({ resource, filter, labels, onApply, onClose }: FilterDialogProps): ReactNode {
  const t = useMessages();
  const common = useCommonMessages();
  const conditionText = useConditionText();
  const fields = useFilterFields(resource).filter(({ masked }) => masked?.reveal !== 'never');
  const [field, setField] = useState(fields.find(({ name }) => name === filter?.field));
  const [condition, setCondition] = useState<Condition>(filter ? conditionOf(filter) : 'eq');
  const [value, setValue] = useState(
    field && filter && filter.operator !== 'empty' ? toFieldValue(field, filter, labels) : null,
  );

  function chooseField(name: string | null): void {
    const chosen = fields.find((candidate) => candidate.name === name);
    setField(chosen);
    setCondition((chosen && conditionsFor(chosen)[0]) ?? 'eq');
    setValue(null);
  }

  function chooseCondition(chosen: Condition): void {
    if (field?.choices && [chosen, condition].includes('in')) setValue(null);
    setCondition(chosen);
  }

  /** The field as a question, rather than as something to save. */
  function asQuestion(asked: FieldMeta): FieldMeta {
    const yesOrNo = [
      { value: 'true', label: common.yes },
      { value: 'false', label: common.no },
    ];
    const choices = asked.kind === 'boolean' ? yesOrNo : asked.choices;
    const hint = condition === 'in' && !choices && asked.kind !== 'links' ? t.commaSeparated : undefined;
    const kind = choices ? (condition === 'in' ? 'choices' : 'choice') : asked.kind;
    return {
      ...asked,
      kind,
      choices,
      hint,
      label: t.value,
      multiline: false,
      required: false,
      readOnly: true,
    };
  }

  const text = isUnary(condition) ? String(condition === 'empty') : toFilterValue(value);
  const operator = condition === 'filled' ? 'empty' : condition;

  return (
    <FormDialog
      title={t.filter}
      submitLabel={t.apply}
      disabled={!field || !text}
      onSubmit={() =>
        field &&
        onApply({
          field: field.name,
          operator,
          value: operator === 'in' ? text.replace(/\s*,\s*/g, ',') : text,
        })
      }
      onClose={onClose}
    >
      <Select
        label={t.field}
        searchable
        data-autofocus={!filter || undefined}
        allowDeselect={false}
        nothingFoundMessage={common.nothingFound}
        data={fields.map((option) => ({ value: option.name, label: option.label }))}
        value={field?.name ?? null}
        onChange={chooseField}
      />
      {field && (
        <NativeSelect
          label={t.condition}
          data={conditionsFor(field).map((option) => ({
            value: option,
            label: conditionText(field, option).replace(/:$/, ''),
          }))}
          value={condition}
          onChange={(event) => chooseCondition(event.currentTarget.value as Condition)}
        />
      )}
      {field && !isUnary(condition) && (
        <FieldInput
          key={field.name}
          resource={resource}
          field={asQuestion(field)}
          value={value}
          onChange={setValue}
        />
      )}
    </FormDialog>
  );
}
