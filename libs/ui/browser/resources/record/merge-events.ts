export interface Strand<Event> {
  /** Newest first. */
  items: Event[];
  hasMore: boolean;
}

/**
 * Merges lists that are each loaded a page at a time. It stops where the list with the shortest reach
 * does, since that list's next page may hold events that belong before the others' older ones.
 */
export function mergeEvents<Event extends { at: string }>(strands: Strand<Event>[]): Event[] {
  const time = ({ at }: Event): number => Date.parse(at);
  const reach = Math.max(
    ...strands.filter(({ hasMore }) => hasMore).flatMap(({ items }) => items.slice(-1).map(time)),
  );
  return strands
    .flatMap(({ items }) => items)
    .filter((event) => time(event) >= reach)
    .sort((a, b) => time(b) - time(a));
}
