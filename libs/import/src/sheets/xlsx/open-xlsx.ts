import { chooseTab, type Sheet, type SheetOptions, visibleNames } from '../sheet.js';
import type { Archive } from '../zip/archive.js';
import { streamRows } from '../zip/xml-part.js';
import { readSharedStrings } from './shared-strings.js';
import { readStyles } from './styles.js';
import { findWorkbookParts } from './workbook-parts.js';
import { WorksheetHandler } from './worksheet-handler.js';

export async function openXlsx(archive: Archive, options: SheetOptions): Promise<Sheet> {
  const parts = await findWorkbookParts(archive);
  const { name, path } = chooseTab(parts.worksheets, options.sheet);
  const handler = new WorksheetHandler(
    await readSharedStrings(archive, parts.sharedStrings),
    await readStyles(archive, parts.styles, parts.date1904),
  );
  return { name, siblings: visibleNames(parts.worksheets), rows: streamRows(archive, path, handler) };
}
