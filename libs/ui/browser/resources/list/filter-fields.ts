import type { FieldMeta, FilterOperator, RelationJson, ResourceMeta } from '#api/core';
import { useMeta } from '#ui';
import type { Filter } from './list-state.js';
import { useMessages } from './messages.js';

/** An operator as the user picks it: `empty=false` is a condition of its own. */
export type Condition = FilterOperator | 'filled';

export function conditionOf({ operator, value }: Filter): Condition {
  return operator === 'empty' && value === 'false' ? 'filled' : operator;
}

export function isUnary(condition: Condition): boolean {
  return condition === 'empty' || condition === 'filled';
}

/** A resource's own fields, then those of the records that it points to, named like `manager.name`. */
export function useFilterFields(resource: ResourceMeta): FieldMeta[] {
  const { resources } = useMeta();
  const throughRelations = resource.fields.flatMap((relation) =>
    (resources.find(({ name }) => relation.kind === 'relation' && name === relation.target)?.fields ?? [])
      .filter(({ kind }) => !['relation', 'rows', 'links'].includes(kind))
      .map((field) => ({
        ...field,
        name: `${relation.name}.${field.name}`,
        label: `${relation.label} › ${field.label}`,
      })),
  );
  return [...resource.fields, ...throughRelations].filter(({ operators }) => operators.length > 0);
}

const ORDER: Condition[] = ['contains', 'eq', 'ne', 'in', 'all', 'gte', 'gt', 'lte', 'lt', 'empty', 'filled'];

/** The conditions that make sense for a field, the likeliest first. */
export function conditionsFor(field: FieldMeta): Condition[] {
  if (field.kind === 'links') return ['in', 'all', 'empty', 'filled'];
  const takesList = field.choices !== undefined || field.kind === 'text';
  const conditions = ORDER.filter((condition) =>
    field.operators.includes(condition === 'filled' ? 'empty' : condition),
  );
  return conditions.filter(
    (condition) =>
      (condition !== 'in' || takesList) && !(field.kind === 'instant' && ['eq', 'ne'].includes(condition)),
  );
}

export function useConditionText(): (field: FieldMeta | undefined, condition: Condition) => string {
  const t = useMessages();
  return (field, condition) => {
    const isTime = field?.kind === 'date' || field?.kind === 'instant';
    return (
      { ...t.operators, ...(isTime && t.dateOperators), ...(field?.kind === 'links' && t.linkOperators) }[
        condition
      ] ?? condition
    );
  };
}

/** The labels of the records that a filter names, by id. */
export type Labels = Record<string, string | undefined>;

/** A filter's value in the shape that the field's input and text take. */
export function toFieldValue(field: FieldMeta, { operator, value }: Filter, labels: Labels = {}): unknown {
  const link = (id: string): RelationJson => ({ id, label: labels[id] ?? '…' });
  if (field.kind === 'links') return value.split(',').map(link);
  if (field.choices) return operator === 'in' ? value.split(',') : value;
  if (field.kind === 'relation') return link(value);
  if (field.kind === 'boolean') return value === 'true';
  if (field.kind === 'money') {
    const [amount, currency = field.currency ?? 'EUR'] = value.split(' ');
    return /^[A-Z]{3}$/.test(currency) ? { amount, currency } : null;
  }
  return value;
}

export function toFilterValue(value: unknown): string {
  if (Array.isArray(value)) return value.map(toFilterValue).join();
  if (typeof value !== 'object' || value === null) return String(value ?? '').trim();
  return 'id' in value ? String(value.id) : Object.values(value).join(' ');
}
