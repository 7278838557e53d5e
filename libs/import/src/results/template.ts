import type { Resource, Translator } from 'keelson/core';
import type { FileFormat } from '../api.js';
import { writeCsv, writeXlsx } from '../sheets/write-sheet.js';
import { localDecimalMark } from '../values/convention.js';

/** An empty file with a heading for each field that can be imported, in the user's language. */
export function writeTemplate(
  resource: Resource,
  format: FileFormat,
  translator: Translator,
  locale: string,
): Promise<Buffer> {
  const headings = resource.model.allFields
    .filter((field) => !field.readOnly)
    .map(
      (field) => translator.fieldLabel(locale, field) + ('required' in field && field.required ? ' *' : ''),
    );
  // Where the comma is the decimal mark, Excel splits columns at semicolons.
  return format === 'csv'
    ? writeCsv([headings], localDecimalMark(locale) === ',' ? ';' : ',')
    : writeXlsx([headings]);
}
