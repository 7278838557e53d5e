import { stringify } from 'csv-stringify/sync';

/** Without it, Excel does not read a CSV file as UTF-8. */
export const BYTE_ORDER_MARK = '\ufeff';

/** Writes rows as CSV. Pass users' text through `toCsvText` first. */
export function csvLines(rows: string[][], separator: string): string {
  // Every usual separator is quoted, so that a reader that expects another one cannot start a cell inside the text.
  return stringify(rows, { delimiter: separator, record_delimiter: '\r\n', quoted_match: /[,;\t\r\n]/ });
}
