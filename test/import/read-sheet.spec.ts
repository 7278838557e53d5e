import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Problem } from 'keelson/core';
import { readSheet } from 'keelson/import';
import XLSX from 'xlsx';
import { Workbook } from '../../libs/resources/src/internal.js';
import { samples } from '../support/parts.js';
import { date, odsParts, type Parts, xlsx, xlsxParts, zip } from './workbooks.js';

const MB = 1024 * 1024;
const rowsOf = async (file: string | Buffer, options = {}) =>
  (await readSheet(Buffer.from(file), options)).rows;
const refusal = (file: string | Buffer, options = {}) =>
  rowsOf(file, options).then(
    () => 'no refusal',
    (error) => (error instanceof Problem ? error.code : Promise.reject(error)),
  );

function xls(rows: unknown[][]): Buffer {
  const book = XLSX.utils.book_new();
  XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), 'Data');
  return XLSX.write(book, { type: 'buffer', bookType: 'biff8' });
}

describe('text files', () => {
  // prettier-ignore
  test.each([
    ['commas', 'a,b\n1,2\n'],
    ['semicolons', 'a;b\n1;2'],
    ['tabs', 'a\tb\r\n1\t2\r\n'],
    ['old Mac line ends', 'a,b\r1,2\r'],
    ['mixed line ends', 'a,b\r\n1,2\n\r'],
    ['a sep= line', 'sep=|\na|b\n1|2'],
    ['a byte order mark before a quote', '\ufeff"a","b"\n1,2'],
    ['spaces around quotes', 'a, "b" \n1, "2"'],
    ['UTF-16', Buffer.from('\ufeffa\tb\r\n1\t2', 'utf16le')],
    ['big-endian UTF-16', Buffer.from('\ufeffa\tb\r\n1\t2', 'utf16le').swap16()],
  ])('reads the same table with %s', async (_, file) => {
    expect(await rowsOf(file)).toEqual([['a', 'b'], ['1', '2']]);
  });

  test('keeps separators, quotes and line breaks that are quoted, and quotes that are only characters', async () => {
    expect(await rowsOf('"a,b","say ""hi""","x\r\ny",3.5" disk,"Big" Al')).toEqual([
      ['a,b', 'say "hi"', 'x\r\ny', '3.5" disk', '"Big" Al'],
    ]);
  });

  test('does not let a later quoted cell close a quote that was left open', async () => {
    await expect(rowsOf('a,b\n1,"open\n2,"shut"\n')).rejects.toMatchObject({
      code: 'unclosed_quote',
      params: { row: 2 },
    });
  });

  test('assumes Windows-1254, unless told otherwise', async () => {
    const bytes = Buffer.from([0x49, 0xfe, 0xfd, 0x6b, 0x80]);
    expect(await rowsOf(bytes)).toEqual([['Işık€']]);
    expect(await rowsOf(bytes, { encoding: 'windows-1252' })).toEqual([['Iþýk€']]);
  });

  test('refuses a line that is not in the encoding that the file or the caller names', async () => {
    const mixed = Buffer.concat([Buffer.from('Çağ\nGül\n'), Buffer.from('Müller', 'latin1')]);
    const problem = { code: 'wrong_encoding', params: { line: 3 } };
    await expect(rowsOf(mixed, { encoding: 'utf-8' })).rejects.toMatchObject(problem);
    await expect(rowsOf(Buffer.concat([Buffer.from('\ufeff'), mixed]))).rejects.toMatchObject(problem);
  });

  test('reads UTF-16 without its mark only when told', async () => {
    const file = Buffer.from('ad\til\r\nIşık\tMuş', 'utf16le');
    expect(await refusal(file)).toBe('not_a_workbook');
    expect(await rowsOf(file, { encoding: 'utf-16le' })).toEqual([
      ['ad', 'il'],
      ['Işık', 'Muş'],
    ]);
  });

  test('keeps leading spaces and row numbers, and drops empty cells past the column limit', async () => {
    const rows = await rowsOf(` a, b\n\n1,2${','.repeat(16_000)}\n`);
    expect(rows).toEqual([[' a', ' b'], [], ['1', '2', ...Array(510).fill('')]]);
  });

  test('reads back any table that is written with quotes', async () => {
    const cell = fc.string({ unit: fc.constantFrom('a', 'ş', ',', ';', '"', '\n', '\r', ' ', '\t') });
    const table = fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(table, fc.constantFrom(',', ';', '\t'), async (rows, separator) => {
        const lines = rows.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`).join(separator));
        expect(await rowsOf(lines.join('\r\n'))).toEqual(rows);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('workbooks', () => {
  test('are written with text cut to what a cell holds, even where escaping lengthens it', async () => {
    const workbook = new Workbook('Long', []);
    workbook.add([['_x0041_'.padEnd(32_767, 'a')]]);
    expect(await rowsOf(await workbook.bytes())).toEqual([['_x0041_'.padEnd(32_761, 'a')]]);
  });

  test.each([
    [44_148, 'dd.mm.yyyy', { date: '2020-11-13T00:00:00' }],
    [44_148.999_999_9, 'yyyy-mm-dd hh:mm', { date: '2020-11-14T00:00:00' }],
    [59, 'd mmm yy', { date: '1900-02-28T00:00:00' }],
    [61, '[$-41F]d\\ mmmm\\ yyyy;@', { date: '1900-03-01T00:00:00' }],
    [0.409_722_222, 'h:mm AM/PM', { time: '09:50:00' }],
    [1.5, '[h]:mm', { time: '36:00:00' }],
    [6100, '00000', { number: 6100, text: '06100' }],
    [12, '"EMP-"0000', { number: 12, text: 'EMP-0012' }],
    [1_234_567, '000\\-00\\-0000', { number: 1_234_567, text: '001-23-4567' }],
    [123_456, '00000', 123_456],
    [12.5, '0.0 "days"', 12.5],
    [12, '#,##0 TL', 12],
    [1200, '0.00E+00', 1200],
  ])('reads %d shown as %s', async (value, format, cell) => {
    expect(await rowsOf(xlsx([[{ value, format }]]))).toEqual([[cell]]);
  });

  test('counts days as the calendar does, in both date systems', async () => {
    const days = fc.sample(fc.integer({ min: 0, max: 90_000 }), { seed: 2, numRuns: 500 });
    const expected = days.map((day) => [
      { date: new Date(Date.UTC(1904, 0, 1 + day)).toISOString().slice(0, 19) },
    ]);
    const cells = (offset: number) => days.map((day) => [{ value: day + offset, format: 'm/d/yy' }]);
    expect(await rowsOf(xlsx(cells(1462)))).toEqual(expected);
    expect(await rowsOf(xlsx(cells(0), { date1904: true }))).toEqual(expected);
  });

  test('takes formulas by their saved result, and marks one that has none', async () => {
    const cells = ['<c><f>1+1</f><v>2</v></c>', '<c t="str"><f>""</f><v/></c>', '<c><f>1+1</f><v/></c>'];
    expect(await rowsOf(xlsx([cells.map((xml) => ({ xml }))]))).toEqual([
      [2, null, { error: '#NOT_CALCULATED' }],
    ]);
  });

  test('opens the first visible sheet, or the one that is named or numbered', async () => {
    const sheets = ['Lists', 'Staff', 'İzin'].map((name) => ({
      name,
      hidden: name === 'Lists',
      rows: [[name]],
    }));
    const file = zip(xlsxParts(sheets));
    expect(await readSheet(file)).toEqual({ name: 'Staff', rows: [['Staff']] });
    expect(await rowsOf(file, { sheet: 'izin' })).toEqual([['İzin']]);
    expect(await rowsOf(file, { sheet: 2 })).toEqual([['İzin']]);
    expect(await refusal(file, { sheet: 'Pay' })).toBe('unknown_sheet');
  });

  test('reads Excel 97 with its types', async () => {
    const row = ['Işık', 1.5, true, { t: 'n', v: 43_647, z: 'dd.mm.yyyy' }, { t: 'e', v: 42 }];
    expect(await rowsOf(xls([row]))).toEqual([
      ['Işık', 1.5, true, { date: '2019-07-01T00:00:00' }, { error: '#N/A' }],
    ]);
  });

  test('reads OpenDocument past hidden sheets, comments and a million repeated empty rows', async () => {
    const cell = (attributes: string, content: string) =>
      `<table:table-cell ${attributes}>${content}</table:table-cell>`;
    const cells = [
      cell(
        '',
        '<office:annotation><text:p>note</text:p></office:annotation><text:p>a<text:s text:c="2"/>b</text:p><text:p>c</text:p>',
      ),
      cell('table:number-columns-repeated="2"', ''),
      cell('office:value-type="date" office:date-value="2019-07-01"', '<text:p>01.07.19</text:p>'),
      cell('office:value-type="float" office:value="6100"', '<text:p>06100</text:p>'),
      cell('office:value-type="string" calcext:value-type="error"', '<text:p>#N/A</text:p>'),
      cell('table:number-columns-repeated="16000"', ''),
    ];
    const tables = `<table:table table:name="Lists" table:style-name="h"/><table:table table:name="Data">
      <table:table-row/><table:table-row>${cells.join('')}</table:table-row>
      <table:table-row table:number-rows-repeated="1048574">${cell('', '')}</table:table-row></table:table>`;
    const hidden =
      '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>';
    expect(await readSheet(zip(odsParts(tables, hidden)))).toEqual({
      name: 'Data',
      rows: [
        [],
        [
          'a  b\nc',
          null,
          null,
          { date: '2019-07-01T00:00:00' },
          { number: 6100, text: '06100' },
          { error: '#N/A' },
        ],
      ],
    });
  });
});

describe('refusals', () => {
  const parts = xlsxParts([{ rows: [['name'], ['Alder']] }]);
  const sheet = 'xl/worksheets/sheet0.xml';
  const half = (file: Buffer) => file.subarray(0, file.length / 2);
  const manyParts = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`p${index}`, '']));
  const encryptedOffice = () => {
    const container = XLSX.CFB.utils.cfb_new();
    XLSX.CFB.utils.cfb_add(container, 'EncryptedPackage', Buffer.alloc(64));
    return XLSX.CFB.write(container, { type: 'buffer' });
  };

  test.each<[string, string, () => string | Buffer]>([
    ['nothing', 'empty_file', () => ''],
    ['a PDF', 'not_a_workbook', () => '%PDF-1.7\n'],
    [
      'a picture',
      'not_a_workbook',
      () => Buffer.from('89504e470d0a1a0a0000000d4948445200000001000000010806', 'hex'),
    ],
    ['a Word document', 'not_a_workbook', () => zip({ 'word/document.xml': '<document/>' })],
    ['a web page named .xls', 'web_page', () => '<html><table><tr><td>name</td></tr></table></html>'],
    ['an encrypted XLSX', 'password_protected', encryptedOffice],
    [
      'an encrypted ODS',
      'password_protected',
      () => zip({ 'content.xml': 'x', 'META-INF/manifest.xml': '<m><encryption-data/></m>' }),
    ],
    ['half an XLSX', 'cut_short', () => half(zip(parts))],
    ['half an XLS', 'cut_short', () => half(xls(Array.from({ length: 500 }, (_, row) => [row])))],
    ['a file over 8 MB', 'file_too_large', () => Buffer.alloc(8 * MB + 1, 'a')],
    ['513 columns', 'too_many_columns', () => 'a,'.repeat(513)],
    ['too many rows, before a fault that comes later', 'too_many_rows', () => `${'a\n'.repeat(200_000)}"`],
    ['over 1,000 parts', 'too_many_parts', () => zip({ ...parts, ...manyParts })],
    ['over 64 MB declared', 'workbook_too_large', () => zip(parts, { [sheet]: 65 * MB })],
    ['over 16 MB of shared strings', 'too_much_text', () => zip(parts, { 'xl/sharedStrings.xml': 17 * MB })],
    [
      'a part that outgrows its declared size',
      'damaged_file',
      () => zip({ ...parts, [sheet]: `<w>${' '.repeat(MB)}</w>` }, { [sheet]: 100 }),
    ],
    [
      'an XML entity',
      'damaged_file',
      () => zip({ ...parts, [sheet]: '<!DOCTYPE w [<!ENTITY a "b">]><w>&a;</w>' }),
    ],
  ])('refuses %s as %s', async (_, code, file) => {
    expect(await refusal(file())).toBe(code);
  });

  const edits = fc.array(
    fc.tuple(fc.nat(), fc.nat(3), fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",;<>/\n019')))),
    { minLength: 1, maxLength: 4 },
  );
  function damage(original: Buffer, changes: [number, number, number][]): Buffer {
    const bytes = [...original];
    for (const [at, removed, byte] of changes) bytes.splice(at % bytes.length, removed, byte);
    return Buffer.from(bytes);
  }
  const inside = (all: Parts) => (changes: [number, number, number][]) => {
    const [path, content] = Object.entries(all)[changes[0][0] % Object.keys(all).length];
    return zip({ ...all, [path]: damage(Buffer.from(content), changes) });
  };
  const typed = xlsxParts([
    {
      rows: [
        ['a', true],
        [date('2020-01-02T00:00'), { value: 7, format: '000' }],
      ],
      xml: '<row r="9"><c r="C9" t="d"><v>2021-01-01</v></c></row>',
    },
  ]);
  const ods = odsParts(
    '<table:table table:name="a"><table:table-row table:number-rows-repeated="20"><table:table-cell table:number-columns-repeated="20" office:value-type="float" office:value="1"/></table:table-row></table:table>',
  );

  test.each<[string, (changes: [number, number, number][]) => Buffer]>([
    ['CSV', (changes) => damage(Buffer.from('sep=;\nad;"il"\r\nIşık;"a ""b""\nc"\n'), changes)],
    ['zip', (changes) => damage(zip(typed), changes)],
    ['XLSX', inside(typed)],
    ['ODS', inside(ods)],
  ])('ends in rows or a refusal however the %s is damaged', async (_, make) => {
    await fc.assert(
      fc.asyncProperty(edits, async (changes) => {
        expect(await refusal(make(changes))).toMatch(/^[a-z_ ]+$/);
      }),
      { seed: 3, numRuns: 250 },
    );
  });
});

(samples ? test : test.skip)('reads the test files of other spreadsheet readers as they expect', async () => {
  const folder = join(samples!, 'public');
  const files = readdirSync(folder).filter((name) => /\.(xlsx|csv)$/.test(name));
  const codes: Record<string, string> = { password: 'password_protected' };
  expect(files).not.toEqual([]);
  for (const name of files) {
    const { rows, refuse } = JSON.parse(
      readFileSync(join(folder, name.replace(/\w+$/, 'expected.json')), 'utf8'),
    );
    const bytes = readFileSync(join(folder, name));
    expect({ [name]: await (refuse ? refusal(bytes) : rowsOf(bytes)) }).toEqual({
      [name]: refuse ? (codes[refuse] ?? refuse) : rows,
    });
  }
});
