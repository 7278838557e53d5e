import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { inflateSync } from 'node:zlib';

/** All the text in an answer: a workbook is unzipped, and a PDF's pages are decoded. */
export async function textOf(bytes: Buffer): Promise<string> {
  const start = bytes.toString('latin1', 0, 4);
  if (start === 'PK\x03\x04') return unzipped(bytes);
  return start === '%PDF' ? pdfText(bytes) : bytes.toString();
}

async function unzipped(bytes: Buffer): Promise<string> {
  const { default: yauzl } = await import('yauzl');
  const archive = await new Promise<import('yauzl').ZipFile>((resolve, reject) =>
    yauzl.fromBuffer(bytes, (error, opened) => (error ? reject(error) : resolve(opened))),
  );
  const open = promisify(archive.openReadStream.bind(archive));
  const parts: Promise<Buffer>[] = [];
  archive.on('entry', (entry: import('yauzl').Entry) => parts.push(open(entry).then(buffer)));
  await new Promise((resolve, reject) => archive.on('end', resolve).on('error', reject));
  return (await Promise.all(parts)).join('\n');
}

/** Pages hold glyph numbers. Each font's map is tried on all of them, as only one needs to give the marker. */
function pdfText(bytes: Buffer): string {
  const streams = [...bytes.toString('latin1').matchAll(/\bstream\r?\n(.*?)\r?\nendstream/gs)].map(
    ([, data = '']) => inflated(data),
  );
  const hexIn = (text: string): string[] =>
    [...text.matchAll(/<([\da-f ]+)>/gi)].map(([, hex = '']) => hex.replaceAll(' ', ''));
  const glyphs =
    streams
      .flatMap((stream) => stream.match(/\[.*?\] TJ/g) ?? [])
      .flatMap(hexIn)
      .join('')
      .match(/.{4}/g) ?? [];
  const decoded = streams
    .filter((stream) => stream.includes('beginbfrange'))
    .map((map) =>
      (map.match(/\[.*?\]/g) ?? [])
        .flatMap(hexIn)
        .map((hex) => Buffer.from(hex, 'hex').swap16().toString('utf16le')),
    )
    .map((letters) => glyphs.map((glyph) => letters[parseInt(glyph, 16)] ?? '').join(''));
  return decoded.join('\n');
}

function inflated(data: string): string {
  try {
    return inflateSync(Buffer.from(data, 'latin1')).toString('latin1');
  } catch {
    return data;
  }
}
