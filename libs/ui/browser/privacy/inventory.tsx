import type { ReactNode } from 'react';
import type { InventoryField, InventoryModel } from '#api/privacy';
import { type Column, DataTable, Loaded, Panel, useApi } from '#ui';
import { useMessages } from './messages.js';

function ModelPanel({ model }: { model: InventoryModel }): ReactNode {
  const t = useMessages();
  const { label, readsLogged, retention, trailDays, onErasure, fields } = model;
  const facts = [
    readsLogged && t.readsLogged,
    retention ? t.keptFor(retention.days, retention.fromLabel) : t.keptOn,
    trailDays && t.trailKeptFor(trailDays),
  ];
  const columns: Column<InventoryField>[] = [
    { header: t.field, cell: (field) => field.label },
    { header: t.mask, cell: ({ mask }) => (mask ? t.masks[mask] : t.notMasked) },
    {
      header: t.mayReveal,
      cell: ({ reveal }) =>
        reveal ? [...reveal.users, ...(reveal.perRecord ? [t.perRecord] : [])].join(', ') || t.nobody : '—',
    },
    {
      header: t.onErasure,
      cell: ({ keptOnErasure }) =>
        t.outcomes[keptOnErasure ? 'kept' : onErasure === 'delete' ? 'deleted' : 'blanked'],
    },
  ];
  return (
    <Panel title={label} description={facts.filter(Boolean).join(' ')} flush>
      {fields.length > 0 && (
        <DataTable label={label} columns={columns} rows={fields} rowKey={({ name }) => name} />
      )}
    </Panel>
  );
}

export function Inventory(): ReactNode {
  const query = useApi<{ items: InventoryModel[] }>('_keelson/privacy/inventory');
  return (
    <Loaded query={query}>
      {({ items }) => items.map((item) => <ModelPanel key={item.model} model={item} />)}
    </Loaded>
  );
}
