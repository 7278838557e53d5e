import type { Call, FieldKind, Translator } from 'keelson/core';
import type { FileJson, MoneyJson, RelationJson } from '../../../core/src/api.js';
import { joinParts } from '../sheets/list-cell.js';

export function cellFormatOf({ locale, timeZone }: Call, translator: Translator): CellFormat {
  const text = (key: string): string => translator.translate(locale, key);
  return new CellFormat(locale, timeZone, { yes: text('export.yes'), no: text('export.no') });
}

/** Writes values as text that a spreadsheet in the user's language reads correctly. */
export class CellFormat {
  readonly decimalMark: string;
  private readonly clock: Intl.DateTimeFormat;

  constructor(
    locale: string,
    timeZone: string,
    private readonly words: { yes: string; no: string },
  ) {
    this.decimalMark = (1.5).toLocaleString(locale).includes(',') ? ',' : '.';
    // Swedish writes times as ISO 8601 does, which every spreadsheet reads.
    this.clock = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  }

  text(value: unknown, kind: FieldKind): string {
    if (value == null) return '';
    if (kind === 'json') return JSON.stringify(value);
    if (kind === 'files')
      return joinParts(
        (value as FileJson[]).map(({ name }) => name),
        ', ',
      );
    if (kind === 'instant') return this.wallClock(value);
    if (typeof value === 'number') return String(value).replace('.', this.decimalMark);
    if (typeof value === 'boolean') return value ? this.words.yes : this.words.no;
    if (Array.isArray(value)) return value.join(', ');
    if (typeof value !== 'object') return String(value);
    if (kind === 'relation') return (value as RelationJson).label;
    if (kind !== 'money') return String(value);
    const { amount, currency } = value as MoneyJson;
    return `${amount.replace('.', this.decimalMark)} ${currency}`;
  }

  /** `2027-03-22 09:30:00`, in the user's time zone. */
  wallClock(instant: unknown): string {
    return this.clock.format(new Date(instant as string));
  }
}
