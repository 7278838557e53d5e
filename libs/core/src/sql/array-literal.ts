const NEEDS_ESCAPE = /["\\]/;

type Plain = string | number | boolean | null | undefined;

export function isPlainArray(value: unknown): value is Plain[] {
  return Array.isArray(value) && value.every((item) => item === null || typeof item !== 'object');
}

/** An array as PostgreSQL reads it. It means what `pg` writes for the same items, and takes less work. */
export function arrayLiteral(items: readonly Plain[]): string {
  // While nothing in it needs an escape, JSON differs only in its brackets.
  const json = items.every(survivesJson) ? JSON.stringify(items) : undefined;
  if (json && !json.includes('\\')) return `{${json.slice(1, -1)}}`;
  return `{${Array.from(items, quoted).join(',')}}`;
}

function survivesJson(item: Plain): boolean {
  return item == null || typeof item === 'string' || typeof item === 'boolean' || Number.isFinite(item);
}

function quoted(item: Plain): string {
  if (item == null) return 'NULL';
  const text = String(item);
  return `"${NEEDS_ESCAPE.test(text) ? text.replaceAll('\\', '\\\\').replaceAll('"', '\\"') : text}"`;
}
