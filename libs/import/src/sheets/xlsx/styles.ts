import { builtInFormat, compileFormat, type NumberFormat } from '../number-format.js';
import type { Archive } from '../zip/archive.js';
import { readXml } from '../zip/xml-part.js';

/** The number format of each cell style, by the style's index. Only its format tells a date from a number. */
export async function readStyles(archive: Archive, path: string, date1904: boolean): Promise<NumberFormat[]> {
  const styles: NumberFormat[] = [];
  if (!archive.has(path)) return styles;

  const codes = new Map<number, string>();
  const compiled = new Map<number, NumberFormat>();
  let list: string | undefined;
  await readXml(archive, path, {
    open(element, { numFmtId = '0', formatCode = '' }) {
      const id = Number(numFmtId);
      if (element === 'numFmts' || element === 'cellXfs') list = element;
      else if (element === 'numFmt' && list === 'numFmts') codes.set(id, formatCode);
      else if (element === 'xf' && list === 'cellXfs') {
        if (!compiled.has(id)) compiled.set(id, compileFormat(codes.get(id) ?? builtInFormat(id), date1904));
        styles.push(compiled.get(id)!);
      }
    },
    close(element) {
      if (element === list) list = undefined;
    },
  });
  return styles;
}
