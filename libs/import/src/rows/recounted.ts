import type { Resource } from 'keelson/core';
import type { Source } from '../table/map-columns.js';
import { rowsWarning, type Warning } from '../upload.js';
import { fieldReader, type ReaderContext } from './field-reader.js';
import type { ImportRow } from './import-row.js';
import { cellOf } from './source-cells.js';

/** Names the checked rows for which the app has worked out another number than the file has. */
export function recountWarnings(
  { declaration }: Resource,
  rows: readonly ImportRow[],
  sources: readonly Source[],
  context: ReaderContext,
): Warning[] {
  return sources
    .filter(({ field }) => declaration.import?.recounted?.includes(field.name))
    .flatMap((source) => {
      const read = fieldReader(source.field, context);
      const differing = rows.filter((row) => {
        const cell = cellOf(row.source, source);
        const counted = row.writes ? row.change?.values[source.field.column.property] : undefined;
        return cell !== null && counted !== undefined && read(cell) !== counted;
      });
      return rowsWarning('recounted', differing, source.columns[0]!.heading);
    });
}
