import { crc32, deflateRawSync } from 'node:zlib';

export type Parts = Record<string, string | Buffer>;

/** Writes a zip by hand, so that a test can also make it lie about a part's size. */
export function zip(parts: Parts, declaredSizes: Record<string, number> = {}): Buffer {
  const body: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of Object.entries(parts)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(data, { level: 1 });
    const shared = Buffer.concat([
      u16(20, 0, 8, 0, 0),
      u32(crc32(data), packed.length, declaredSizes[path] ?? data.length),
      u16(name.length, 0),
    ]);
    const entry = Buffer.concat([u32(0x04034b50), shared, name, packed]);
    directory.push(Buffer.concat([u32(0x02014b50), u16(20), shared, u16(0, 0, 0), u32(0, offset), name]));
    body.push(entry);
    offset += entry.length;
  }
  const listing = Buffer.concat(directory);
  const end = [
    u32(0x06054b50),
    u16(0, 0, directory.length, directory.length),
    u32(listing.length, offset),
    u16(0),
  ];
  return Buffer.concat([...body, listing, ...end]);
}

const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const u32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
const escape = (text: string) => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A plain value, a number with its format, or a `<c>` element as it should be written. */
export type TestCell = string | number | boolean | null | { value: number; format: string } | { xml: string };

export interface TestSheet {
  name?: string;
  hidden?: boolean;
  rows: TestCell[][];
  /** Written after the rows, inside `<sheetData>`. */
  xml?: string;
}

export function xlsxParts(sheets: TestSheet[], { date1904 = false } = {}): Parts {
  const formats = ['General'];
  const strings = new Map<string, number>();
  const cell = (value: TestCell): string => {
    if (value === null) return '<c/>';
    if (typeof value === 'number') return `<c><v>${value}</v></c>`;
    if (typeof value === 'boolean') return `<c t="b"><v>${Number(value)}</v></c>`;
    if (typeof value === 'string') {
      if (!strings.has(value)) strings.set(value, strings.size);
      return `<c t="s"><v>${strings.get(value)}</v></c>`;
    }
    if ('xml' in value) return value.xml;
    if (!formats.includes(value.format)) formats.push(value.format);
    return `<c s="${formats.indexOf(value.format)}"><v>${value.value}</v></c>`;
  };
  const each = <T>(items: T[], write: (item: T, index: number) => string) => items.map(write).join('');
  const worksheets = sheets.map(({ rows, xml = '' }, index) => [
    `xl/worksheets/sheet${index}.xml`,
    `<worksheet><sheetData>${each(rows, (row) => `<row>${each(row, cell)}</row>`)}${xml}</sheetData></worksheet>`,
  ]);
  const tab = ({ name, hidden }: TestSheet, index: number) =>
    `<sheet name="${name ?? `Sheet${index + 1}`}" state="${hidden ? 'hidden' : 'visible'}" r:id="s${index}"/>`;
  const link = (_: TestSheet, index: number) =>
    `<Relationship Id="s${index}" Type="relationships/worksheet" Target="worksheets/sheet${index}.xml"/>`;
  const numFmts = each(
    formats,
    (code, id) => `<numFmt numFmtId="${164 + id}" formatCode="${escape(code)}"/>`,
  );
  const cellXfs = each(formats, (_, id) => `<xf numFmtId="${164 + id}"/>`);
  return {
    'xl/workbook.xml': `<workbook><workbookPr date1904="${date1904}"/><sheets>${each(sheets, tab)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(sheets, link)}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts>${numFmts}</numFmts><cellXfs>${cellXfs}</cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst>${each([...strings.keys()], (text) => `<si><t>${escape(text)}</t></si>`)}</sst>`,
    ...Object.fromEntries(worksheets),
  };
}

export function xlsx(rows: TestCell[][], options: { date1904?: boolean } = {}): Buffer {
  return zip(xlsxParts([{ rows }], options));
}

export function odsParts(tables: string, styles = ''): Parts {
  const body = `<office:body><office:spreadsheet>${tables}</office:spreadsheet></office:body>`;
  return { 'content.xml': `<office:document-content>${styles}${body}</office:document-content>` };
}

export function date(day: string, format = 'dd.mm.yyyy'): TestCell {
  return { value: Date.parse(`${day}Z`) / 86_400_000 + 25_569, format };
}
