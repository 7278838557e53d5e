import { posix } from 'node:path';
import { Problem } from 'keelson/core';
import type { Tab } from '../sheet.js';
import type { Archive } from '../zip/archive.js';
import { prefixed, readXml } from '../zip/xml-part.js';

export interface WorkbookParts {
  worksheets: (Tab & { path: string })[];
  date1904: boolean;
  sharedStrings: string;
  styles: string;
}

interface Relationship {
  id: string;
  /** The last word of the type's URI, which is the same in the strict and the transitional format. */
  type: string;
  path: string;
}

/** Follows the package's relationships, because writers name and place the parts as they like. */
export async function findWorkbookParts(archive: Archive): Promise<WorkbookParts> {
  const path = pathOf(await relationships(archive, ''), 'officeDocument') ?? 'xl/workbook.xml';
  if (path.endsWith('.bin')) throw new Problem(422, 'binary_workbook');
  if (!archive.has(path)) throw new Problem(422, 'not_a_workbook');

  const related = await relationships(archive, path);
  const sheetPaths = new Map(
    related.filter(({ type }) => type === 'worksheet').map((to) => [to.id, to.path]),
  );
  const parts: WorkbookParts = {
    worksheets: [],
    date1904: false,
    sharedStrings: pathOf(related, 'sharedStrings') ?? 'xl/sharedStrings.xml',
    styles: pathOf(related, 'styles') ?? 'xl/styles.xml',
  };
  let root: string | undefined;
  await readXml(archive, path, {
    open(element, attributes) {
      root ??= element;
      if (root !== 'workbook') throw new Problem(422, 'not_a_workbook');
      if (element === 'workbookPr') parts.date1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      if (element !== 'sheet') return;
      const { name = '', state = 'visible' } = attributes;
      const sheetPath = sheetPaths.get(prefixed(attributes, 'id') ?? '');
      if (sheetPath) parts.worksheets.push({ name, hidden: state !== 'visible', path: sheetPath });
    },
  });
  return parts;
}

async function relationships(archive: Archive, part: string): Promise<Relationship[]> {
  const folder = posix.dirname(part);
  const path = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
  const found: Relationship[] = [];
  if (!archive.has(path)) return found;
  await readXml(archive, path, {
    open(element, { Id: id = '', Type: type = '', Target: target = '' }) {
      if (element !== 'Relationship') return;
      const absolute = posix.resolve('/', folder, target.replaceAll('\\', '/'));
      found.push({ id, type: posix.basename(type), path: absolute.slice(1) });
    },
  });
  return found;
}

function pathOf(related: Relationship[], type: string): string | undefined {
  return related.find((relationship) => relationship.type === type)?.path;
}
