import { writeFileSync } from 'node:fs';
import XLSX from 'xlsx';

/** Managers come from earlier thousands, so that the usual stack can know their ids from the chunks it has saved. */
export const CHUNK = 1000;

const FIRST = ['Ayşe', 'Jörg', 'Elif', 'Lena', 'Mert', 'Jonas', 'Çağla', 'Paul', 'Deniz', 'Greta', 'Kerem'];
const LAST = ['Yılmaz', 'Müller', 'Kaya', 'Schmidt', 'Demir', 'Weber', 'Şahin', 'Braun', 'Öztürk'];
const TEAMS = ['Sales', 'Finance', 'Shipping', 'Engineering', 'Support'];

export function employee(n) {
  const earlier = n - (n % CHUNK);
  return {
    staffNumber: `B${100_000 + n}`,
    name: `${FIRST[n % FIRST.length]} ${LAST[n % LAST.length]} ${n}`,
    email: `person${n}@example.com`,
    office: n % 2 ? 'Berlin' : 'Istanbul',
    department: TEAMS[n % TEAMS.length],
    jobTitle: `Specialist ${n % 40}`,
    manager: earlier ? `B${100_000 + (Math.floor(n / 8) % earlier)}` : '',
    hireDate: new Date(Date.UTC(2010, 0, 1 + (n % 5000))).toISOString().slice(0, 10),
    nationalId: String(10_000_000_000 + n * 7919),
    salary: 2500 + (n % 9000) + 0.25,
  };
}

const rowsOf = (count) => Array.from({ length: count }, (_, n) => employee(n));

export function csvOf(count) {
  const rows = rowsOf(count);
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(',')).join('\r\n');
}

/** Writes so many fictional employees, ten cells each, as `<path>.csv` and `<path>.xlsx`. */
export function writeFiles(path, count) {
  writeFileSync(`${path}.csv`, csvOf(count));

  const rows = rowsOf(count);
  const dateCell = (day) => ({ t: 'n', v: Date.parse(day) / 86_400_000 + 25_569, z: 'yyyy-mm-dd' });
  const cells = rows.map((row) =>
    Object.values({ ...row, manager: row.manager || null, hireDate: dateCell(row.hireDate) }),
  );
  const book = XLSX.utils.book_new();
  XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet([Object.keys(rows[0]), ...cells]), 'Staff');
  writeFileSync(`${path}.xlsx`, XLSX.write(book, { type: 'buffer', bookSST: true, compression: true }));
}
