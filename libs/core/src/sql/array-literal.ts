const NEEDS_ESCAPE = /["\\]/;

type Plain = string | number | boolean | null | undefined;

export function isPlainArray(value: unknown): value is Plain[] {
  return Array.isArray(value) && value.every((item) => item === null || typeof item !== 'object');
}

/** An array as PostgreSQL reads it. It is what `pg` writes for the same items, with less work. */
export function arrayLiteral(items: readonly Plain[]): string {
  const elements = Array.from(items, (item) => {
    if (item == null) return 'NULL';
    if (typeof item !== 'string') return `"${item}"`;
    return `"${NEEDS_ESCAPE.test(item) ? item.replaceAll('\\', '\\\\').replaceAll('"', '\\"') : item}"`;
  });
  return `{${elements.join(',')}}`;
}
