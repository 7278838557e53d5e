import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import type { ExportFile } from 'keelson/core';
import type { CellFormat } from './cell-format.js';

type Document = PDFKit.PDFDocument;

const MARGIN = 32;
const PADDING = 3;
// pdfkit wraps text that fills its width exactly.
const SLACK = 2;
const ROWS_BETWEEN_PAUSES = 20;
const ROWS_TO_MEASURE = 100;
const WIDEST_COLUMN = 220;
const TALLEST_CELL = 160;

export async function* writePdf(
  { title, columns, rows }: ExportFile,
  format: CellFormat,
): AsyncGenerator<Buffer> {
  const lines: string[][] = [];
  for await (const batch of rows)
    lines.push(...batch.map((row) => columns.map(({ kind }, index) => format.text(row[index], kind))));

  const { default: PDFDocument } = await import('pdfkit');
  // The built-in fonts lack Turkish letters.
  const font = (name: string): string =>
    createRequire(import.meta.url).resolve(`@expo-google-fonts/noto-sans/${name}/NotoSans_${name}.ttf`);
  const fonts = { plain: font('400Regular'), heading: font('600SemiBold') };
  const document = new PDFDocument({
    size: 'A4',
    layout: 'landscape',
    margin: 0,
    font: fonts.plain,
    info: { Title: title },
  });
  const table = new Table(
    document,
    fonts,
    title,
    columns.map(({ label }) => label),
    lines.slice(0, ROWS_TO_MEASURE),
  );
  for (const [index, line] of lines.entries()) {
    table.add(line);
    if (index % ROWS_BETWEEN_PAUSES === 0) await setImmediate();
  }
  document.end();
  yield* document as AsyncIterable<Buffer>;
}

/** Rows over as many pages as they need, with the headings on each. */
class Table {
  private readonly fontSize: number;
  private readonly widths: number[];
  private pages = 0;
  private top = 0;

  constructor(
    private readonly document: Document,
    private readonly fonts: { plain: string; heading: string },
    private readonly title: string,
    private readonly headings: string[],
    sample: string[][],
  ) {
    this.fontSize = headings.length > 10 ? 6 : 8.5;
    document.font(fonts.heading, this.fontSize);
    const wanted = headings.map((heading, index) => {
      const texts = [...heading.split(' '), ...sample.map((row) => row[index]?.slice(0, 80) ?? '')];
      return (
        Math.min(WIDEST_COLUMN, Math.max(...texts.map((text) => document.widthOfString(text)))) +
        2 * PADDING +
        SLACK
      );
    });
    this.widths = fit(wanted, document.page.width - 2 * MARGIN);
    this.startPage();
  }

  add(cells: string[]): void {
    const height = this.heightOf(cells);
    if (this.top + height > this.document.page.height - MARGIN) {
      this.document.addPage();
      this.startPage();
    }
    this.draw(cells, height);
  }

  private startPage(): void {
    const { document, fonts } = this;
    const width = document.page.width - 2 * MARGIN;
    document.font(fonts.plain, 8).text(String(++this.pages), MARGIN, MARGIN, { width, align: 'right' });
    document.font(fonts.heading, 13).text(this.title, MARGIN, MARGIN - 4, { width });
    this.top = document.y + 6;
    document.fontSize(this.fontSize);
    this.draw(this.headings, this.heightOf(this.headings));
    document.font(fonts.plain);
  }

  private heightOf(cells: string[]): number {
    const heights = cells.map((text, index) =>
      this.document.heightOfString(text || ' ', { width: this.textWidth(index) }),
    );
    return Math.min(TALLEST_CELL, Math.max(...heights)) + 2 * PADDING;
  }

  private draw(cells: string[], height: number): void {
    let left = MARGIN;
    cells.forEach((text, index) => {
      this.document.text(text, left + PADDING, this.top + PADDING, {
        width: this.textWidth(index),
        height: TALLEST_CELL,
        ellipsis: true,
      });
      left += this.widths[index] ?? 0;
    });
    this.top += height;
    this.document.moveTo(MARGIN, this.top).lineTo(left, this.top).lineWidth(0.4).stroke('#c8ccd2');
  }

  private textWidth(index: number): number {
    return (this.widths[index] ?? 0) - 2 * PADDING;
  }
}

/** Stretches the columns to the page, or narrows the widest first, so that short values such as dates do not wrap. */
function fit(wanted: number[], room: number): number[] {
  const total = wanted.reduce((sum, width) => sum + width, 0);
  if (total <= room) return wanted.map((width) => (width * room) / total);
  let left = room;
  let cap = 0;
  for (const [index, width] of wanted.toSorted((a, b) => a - b).entries()) {
    cap = left / (wanted.length - index);
    if (width > cap) break;
    left -= width;
  }
  return wanted.map((width) => Math.min(width, cap));
}
