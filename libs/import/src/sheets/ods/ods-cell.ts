import type { Cell } from '../cell.js';
import { clockTime, isoToDate } from '../serial-date.js';
import { type Attributes, prefixed } from '../zip/xml-part.js';

const DURATION = /^PT(\d+)H(\d+)M(\d+(?:\.\d+)?)S$/;

/** An ODS cell holds its typed value in attributes, and the text that it shows as content. */
export function odsCell(attributes: Attributes, shown: string): Cell {
  if (attributes['calcext:value-type'] === 'error') return { error: shown };
  const attribute = (name: string): string => prefixed(attributes, name) ?? '';

  switch (attribute('value-type')) {
    case 'float':
    case 'percentage':
    case 'currency':
      return numberCell(parseFloat(attribute('value')), shown, attribute('currency'));
    case 'boolean':
      return attribute('boolean-value') === 'true';
    case 'date': {
      const date = isoToDate(attribute('date-value'));
      return date ? { date } : shown;
    }
    case 'time': {
      const [, hours, minutes, seconds] = DURATION.exec(attribute('time-value')) ?? [];
      return hours
        ? { time: clockTime(Number(hours) / 24 + Number(minutes) / 1440 + Number(seconds) / 86_400) }
        : shown;
    }
    default:
      return shown || attribute('string-value') || null;
  }
}

function numberCell(number: number, shown: string, currency: string): Cell {
  if (!Number.isFinite(number)) return { error: '#NUM!' };
  if (currency) return { number, currency };
  return /^0\d+$/.test(shown) && Number(shown) === number ? { number, text: shown } : number;
}
