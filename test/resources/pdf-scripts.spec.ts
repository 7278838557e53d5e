import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PdfFonts } from '../../libs/resources/src/exports/pdf-fonts.js';
import { useApp } from '../support/app.js';
import { pdfToText } from '../support/parts.js';

// It has Arabic and Hebrew letters, and no Chinese, Korean or Thai ones.
const DEJAVU = '/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf';
const canRun = existsSync(DEJAVU) && pdfToText;

/** A collection of one font: a header, and the font with the offsets of its tables moved past it. */
function collectionOf(font: Buffer): Buffer {
  const header = Buffer.from('74746366' + '00010000' + '00000001' + '00000010', 'hex');
  for (let table = 0; table < font.readUInt16BE(4); table++) {
    const offset = 20 + 16 * table;
    font.writeUInt32BE(font.readUInt32BE(offset) + header.length, offset);
  }
  return Buffer.concat([header, font]);
}

(canRun ? describe : describe.skip)('a PDF with an added font', () => {
  const collection = join(tmpdir(), `keelson-${randomUUID()}.ttc`);
  beforeAll(() => writeFileSync(collection, collectionOf(readFileSync(DEJAVU))));
  afterAll(() => rmSync(collection));
  const app = useApp({ env: { KEELSON_PDF_FONTS: `${collection}#DejaVuSans,${DEJAVU}` } });

  it("lists a collection's fonts when none of them is named", () =>
    expect(PdfFonts.open([collection])).rejects.toThrow('Add one of these to its path: #DejaVuSans.'));

  async function exportName(name: string) {
    await app.sql(`UPDATE employee SET name = $1 WHERE staff_number = '1001'`, [name]);
    const query = { format: 'pdf', columns: 'name', 'filter[staffNumber][eq]': '1001' };
    return (await app.as('hr')).get('/api/employees/export').query(query).responseType('blob');
  }

  /** The last line's words as they stand on the page, each with its letters from left to right. */
  function printed(pdf: Buffer) {
    const page = execFileSync('pdftotext', ['-bbox', '-', '-'], { input: pdf }).toString();
    const words = [...page.matchAll(/<word xMin="([\d.]+)" yMin="([\d.]+)".*?>(.*?)</g)];
    const bottom = Math.max(...words.map(([, , y]) => +y));
    return words
      .filter(([, , y]) => +y > bottom - 5)
      .sort(([, a], [, b]) => +a - +b)
      .map(([, , , word]) => word)
      .join(' ');
  }
  const reversed = (text: string) => [...text].reverse().join('');

  it.each([
    ['דוד כהן', reversed('דוד כהן')],
    ['محمد حسن', reversed('محمد حسن')],
    ['Ayşe דוד כהן Öz', `Ayşe ${reversed('דוד כהן')} Öz`],
    ['דוד (כהן) 12', `12 (${reversed('כהן')}) ${reversed('דוד')}`],
    ['حسن ١٢', `١٢ ${reversed('حسن')}`],
  ])('prints %s in its order', async (name, fromLeftToRight) => {
    expect(printed((await exportName(name)).body)).toBe(fromLeftToRight);
  });

  it('prints a tab or a wide space as a space', async () => {
    expect(printed((await exportName('Taro\u3000Yamada\tSan\u0007')).body)).toBe('Taro Yamada San');
  });

  it.each([
    ['Wei 王伟', '王'],
    ['김민준', '김'],
    ['สมชาย', 'ส'],
  ])('refuses %s, which no font has', async (name, character) => {
    expect(JSON.parse((await exportName(name)).body)).toMatchObject({
      status: 422,
      code: 'pdf_font_missing',
      detail: expect.stringContaining(`“${character}”, in the column “Name”`),
    });
  });
});

it.each(['missing.ttf', 'package.json'])('names the font file %s, which cannot be used', (path) =>
  expect(PdfFonts.open([path])).rejects.toThrow(`The PDF font ${path} cannot be read`),
);
