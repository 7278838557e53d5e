import { Button, Menu } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ExportFormat } from '#api/core';
import { api, useAction } from '#ui';
import { toParameters } from './list-state.js';
import { useMessages } from './messages.js';
import type { Grid } from './use-grid.js';

const FORMATS: ExportFormat[] = ['xlsx', 'csv', 'pdf'];

export function ExportMenu({ grid }: { grid: Grid }): ReactNode {
  const t = useMessages();
  const { q, filters, sort } = grid.state;

  const download = useAction(
    (format: ExportFormat) => {
      const query = toParameters({ q, filters, sort, columns: grid.fields.map(({ name }) => name) });
      query.set('format', format);
      return api.download(`${grid.resource.path}/export`, { query });
    },
    { refresh: false },
  );

  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" leftSection={<IconDownload size={16} />} loading={download.isPending}>
          {t.export}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{t.exportHint}</Menu.Label>
        {FORMATS.map((format) => (
          <Menu.Item key={format} onClick={() => download.mutate(format)}>
            {t.formats[format]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
