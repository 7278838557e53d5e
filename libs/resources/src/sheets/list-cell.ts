/** Joins texts for one cell. One that could be taken for several is quoted, as in CSV. */
export function joinParts(parts: readonly string[], separator: ' | ' | ', '): string {
  const special = separator === ' | ' ? /["|\r\n]/ : /[",;\r\n]/;
  return parts.map((part) => (special.test(part) ? `"${part.replaceAll('"', '""')}"` : part)).join(separator);
}

/** Reads what `joinParts` wrote, or a person typed: the parts on each line of a cell. Empty lines are left out. */
export function splitParts(text: string, separators: '|' | ',;'): string[][] {
  const end = `[${separators}\\n]|$`;
  const part = new RegExp(` *(?:"([^"]*(?:""[^"]*)*)" *(?=${end})|([^${separators}\\n]*))(${end})`, 'gy');
  const lines: string[][] = [[]];
  for (const [, quoted, plain, separator] of text.matchAll(part)) {
    lines.at(-1)!.push(quoted?.replaceAll('""', '"') ?? plain!.trim());
    if (separator === '') break;
    if (separator === '\n') lines.push([]);
  }
  return lines.filter((parts) => parts.some(Boolean));
}
