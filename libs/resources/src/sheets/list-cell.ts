/** Joins texts for one cell. One that could be taken for several is quoted, as in CSV. */
export function joinParts(parts: readonly string[], separator: ' | ' | ', '): string {
  const special = separator === ' | ' ? /["|\r\n]/ : /[",;\r\n]/;
  return parts.map((part) => (special.test(part) ? `"${part.replaceAll('"', '""')}"` : part)).join(separator);
}
