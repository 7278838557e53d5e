import type { ReactNode } from 'react';
import { DownloadMenu } from '#ui';
import { toParameters } from './list-state.js';
import { useMessages } from './messages.js';
import type { Grid } from './use-grid.js';

export function ExportMenu({ grid }: { grid: Grid }): ReactNode {
  const t = useMessages();
  const { q, filters, sort } = grid.state;
  const query = toParameters({ q, filters, sort, columns: grid.fields.map(({ name }) => name) });
  return <DownloadMenu path={`${grid.resource.path}/export`} query={query} hint={t.exportHint} />;
}
