import type { ReactNode } from 'react';
import { DownloadMenu } from '#ui';
import { toParameters } from './list-state.js';
import { useMessages } from './messages.js';
import type { Grid } from './use-grid.js';

export function ExportMenu({ grid }: { grid: Grid }): ReactNode {
  const t = useMessages();
  const { q, filters, sort } = grid.state;
  // The server adds the state only to a file that could be imported back.
  const query = toParameters({
    q,
    filters,
    sort,
    columns: [...grid.fields.map(({ name }) => name), '_state'],
  });
  return <DownloadMenu path={`${grid.resource.path}/export`} query={query} hint={t.exportHint} />;
}
