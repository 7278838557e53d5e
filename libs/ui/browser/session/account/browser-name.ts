/** Each names the ones after it too, so the order matters. */
const BROWSERS = { Edg: 'Edge', OPR: 'Opera', Firefox: 'Firefox', Chrome: 'Chrome', Safari: 'Safari' };
const SYSTEMS = {
  Android: 'Android',
  iPhone: 'iOS',
  iPad: 'iOS',
  Windows: 'Windows',
  Mac: 'macOS',
  Linux: 'Linux',
};

/** Enough of a `User-Agent` for someone to recognise their own device: `Firefox · Windows`. */
export function browserName(userAgent: string): string {
  const named = [BROWSERS, SYSTEMS].flatMap(
    (names) => Object.entries(names).find(([mark]) => userAgent.includes(mark))?.[1] ?? [],
  );
  return named.join(' · ') || userAgent.slice(0, 40);
}
