import { Select, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FileOutline, ImportOptions } from '#api/import';
import { Panel } from '#ui';
import { useMessages } from './messages.js';

export type Source = Pick<ImportOptions, 'sheet' | 'headerRow' | 'encoding'>;

interface SourcePanelProps {
  fileName: string;
  outline: FileOutline;
  source: Source;
  onChange: (source: Source) => void;
}

/** Which part of the file is the table. The server has made a guess, and this is where to correct it. */
export function SourcePanel({ fileName, outline, source, onChange }: SourcePanelProps): ReactNode {
  const t = useMessages();
  const encoding = source.encoding ?? outline.assumedEncoding;
  const encodings = { ...(encoding && { [encoding]: encoding }), ...t.encodings };

  return (
    <Panel title={fileName}>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {outline.sheets.length > 1 && (
          <Select
            label={t.sheet}
            allowDeselect={false}
            data={[...new Set(outline.sheets)]}
            value={outline.sheet}
            onChange={(sheet) => sheet && onChange({ sheet })}
          />
        )}
        <Select
          label={t.headerRow}
          allowDeselect={false}
          data={outline.topRows.map(({ row, cells }) => ({
            value: String(row),
            label: `${t.rowNumber(row)}: ${cells.slice(0, 4).join(', ')}${cells.length > 4 ? ', …' : ''}`,
          }))}
          value={String(outline.headerRow)}
          onChange={(row) => onChange({ ...source, sheet: outline.sheet, headerRow: Number(row) })}
        />
        {encoding && (
          <Select
            label={t.encoding}
            description={t.encodingHint}
            inputWrapperOrder={['label', 'input', 'description']}
            allowDeselect={false}
            data={Object.entries(encodings).map(([value, label]) => ({ value, label }))}
            value={encoding}
            onChange={(chosen) => chosen && onChange({ ...source, encoding: chosen })}
          />
        )}
      </SimpleGrid>
    </Panel>
  );
}
