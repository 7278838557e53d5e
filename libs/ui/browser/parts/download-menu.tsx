import { Button, Menu } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ExportFormat } from '#api/core';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { defineMessages } from '../language/define-messages.js';

const FORMATS: ExportFormat[] = ['xlsx', 'csv', 'pdf'];

const useMessages = defineMessages('download', {
  en: { export: 'Export', xlsx: 'Excel workbook', csv: 'CSV file', pdf: 'PDF document' },
  tr: { export: 'Dışa aktar', xlsx: 'Excel çalışma kitabı', csv: 'CSV dosyası', pdf: 'PDF belgesi' },
});

interface DownloadMenuProps {
  /** A route that takes `format` beside the query, and responds with a file. */
  path: string;
  query: Record<string, string> | URLSearchParams;
  hint?: string;
  /** For a download that changes what the page shows. */
  refresh?: boolean;
}

export function DownloadMenu({ path, query, hint, refresh = false }: DownloadMenuProps): ReactNode {
  const t = useMessages();
  const download = useAction(
    (format: ExportFormat) => {
      const parameters = new URLSearchParams(query);
      parameters.set('format', format);
      return api.download(path, { query: parameters });
    },
    { refresh },
  );

  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" leftSection={<IconDownload size={16} />} loading={download.isPending}>
          {t.export}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {hint && <Menu.Label>{hint}</Menu.Label>}
        {FORMATS.map((format) => (
          <Menu.Item key={format} onClick={() => download.mutate(format)}>
            {t[format]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
