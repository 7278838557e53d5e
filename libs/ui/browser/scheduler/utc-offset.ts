/** Names a zone by its distance from UTC: `UTC+3`, `UTC−3:30`. */
export function utcOffset(minutesAhead = -new Date().getTimezoneOffset()): string {
  const minutes = Math.abs(minutesAhead);
  const rest = minutes % 60 === 0 ? '' : `:${String(minutes % 60).padStart(2, '0')}`;
  return `UTC${minutesAhead < 0 ? '−' : '+'}${Math.floor(minutes / 60)}${rest}`;
}
