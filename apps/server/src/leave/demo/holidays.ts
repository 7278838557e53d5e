import type { DayPart } from '../api.js';
import { addDays } from '../days/dates.js';

// Examples to check before use, not legal advice.

type Day = [date: string, name: string, part?: DayPart];

const easter = ['2026-04-05', '2027-03-28', '2028-04-16'];
const ramadanFeast = ['2026-03-20', '2027-03-09', '2028-02-26'];
const sacrificeFeast = ['2026-05-27', '2027-05-16', '2028-05-05'];

const everyYear = (...days: Day[]): Day[] =>
  [2026, 2027, 2028].flatMap((year) => days.map(([day, ...rest]): Day => [`${year}-${day}`, ...rest]));

const feast = (first: string, name: string, length: number): Day[] => [
  [addDays(first, -1), `${name} arifesi`, 'afternoon'],
  ...Array.from({ length }, (_, day): Day => [addDays(first, day), name]),
];

const berlin = (): Day[] => [
  ...everyYear(
    ['01-01', 'Neujahr'],
    ['03-08', 'Internationaler Frauentag'],
    ['05-01', 'Tag der Arbeit'],
    ['10-03', 'Tag der Deutschen Einheit'],
    ['12-24', 'Heiligabend', 'afternoon'],
    ['12-25', 'Erster Weihnachtstag'],
    ['12-26', 'Zweiter Weihnachtstag'],
    ['12-31', 'Silvester', 'afternoon'],
  ),
  ...easter.flatMap((sunday): Day[] => [
    [addDays(sunday, -2), 'Karfreitag'],
    [addDays(sunday, 1), 'Ostermontag'],
    [addDays(sunday, 39), 'Christi Himmelfahrt'],
    [addDays(sunday, 50), 'Pfingstmontag'],
  ]),
];

const istanbul = (): Day[] => [
  ...everyYear(
    ['01-01', 'Yılbaşı'],
    ['04-23', 'Ulusal Egemenlik ve Çocuk Bayramı'],
    ['05-01', 'Emek ve Dayanışma Günü'],
    ['05-19', 'Atatürk’ü Anma, Gençlik ve Spor Bayramı'],
    ['07-15', 'Demokrasi ve Millî Birlik Günü'],
    ['08-30', 'Zafer Bayramı'],
    ['10-28', 'Cumhuriyet Bayramı arifesi', 'afternoon'],
    ['10-29', 'Cumhuriyet Bayramı'],
  ),
  ...ramadanFeast.flatMap((first) => feast(first, 'Ramazan Bayramı', 3)),
  ...sacrificeFeast.flatMap((first) => feast(first, 'Kurban Bayramı', 4)),
];

/** An office's holidays from 2026 to 2028. Two that fall on one day are one holiday. */
export function demoHolidays(office: string): { date: string; name: string; part: DayPart }[] {
  const days = office === 'Berlin' ? berlin() : istanbul();
  return [...new Map(days.map(([date, name, part = 'full']) => [date, { date, name, part }])).values()];
}
