import type { Attributes } from '../zip/xml-part.js';

// What Excel, LibreOffice and most libraries write. It has no entity or line break, so it means what it says.
const TEXT = String.raw`<t(?: xml:space="preserve")?>([^<&\0-\x1f]*)</t>`;
const STRING = new RegExp(`<si>${TEXT}</si>`, 'y');
const ROW = /<row r="(\d+)"(?: [\w:]+="[\w:.]*"){0,16}>/y;
const CELL = new RegExp(
  String.raw`<c r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="(\w+)")?(?:/>|>(?:<v>([\w.+-]*)</v>|<is>${TEXT}</is>)</c>)`,
  'y',
);

/** V8 copies a shorter piece of a string by itself. */
const SHORTEST_SLICE = 13;

export interface PlainCell extends Attributes {
  value: string | undefined;
  inline: string | undefined;
}

/** The shared string that starts at `at` and where it ends, if it is whole and plain. */
export function plainString(xml: string, at: number): { text: string; end: number } | undefined {
  const match = matchAt(STRING, xml, at);
  return match ? { text: detached(match[1]!), end: STRING.lastIndex } : undefined;
}

/** The same for a worksheet's row. */
export function plainRow(
  xml: string,
  at: number,
): { r: string; cells: PlainCell[]; end: number } | undefined {
  const row = matchAt(ROW, xml, at);
  if (!row) return undefined;
  const cells: PlainCell[] = [];
  let end = ROW.lastIndex;
  for (let cell; (cell = matchAt(CELL, xml, end)); end = CELL.lastIndex)
    cells.push({ r: cell[1], s: cell[2], t: cell[3], value: cell[4], inline: cell[5] && detached(cell[5]) });
  return xml.startsWith('</row>', end) ? { r: row[1]!, cells, end: end + '</row>'.length } : undefined;
}

/** A piece of a string keeps the whole of it in memory, tags and all. */
function detached(text: string): string {
  return text.length < SHORTEST_SLICE ? text : Buffer.from(text).toString();
}

function matchAt(pattern: RegExp, xml: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(xml);
}
