import { useSearchParams } from 'react-router';

/** The page's parameters, and the API's name for each. */
const PARAMETERS = {
  q: 'q',
  kind: 'filter[kind]',
  model: 'filter[model]',
  record: 'filter[record]',
  user: 'filter[user]',
  request: 'filter[requestId]',
  ok: 'filter[ok]',
  from: 'filter[at][gte]',
  to: 'filter[at][lte]',
};

export type TrailFilter = keyof typeof PARAMETERS;

export interface TrailQuery {
  get: (filter: TrailFilter) => string;
  set: (filter: TrailFilter, value: string | null) => void;
  /** As the API takes it. */
  parameters: URLSearchParams;
}

export function trailRoute(filters: Partial<Record<TrailFilter, string>>): string {
  return `/audit?${new URLSearchParams(filters)}`;
}

/** The days on screen are the user's own, and the server needs to know where those begin. */
function bound(filter: string, value: string): string {
  if (filter !== 'from' && filter !== 'to') return value;
  const instant = new Date(`${value}T${filter === 'from' ? '00:00:00' : '23:59:59.999'}`);
  return Number.isNaN(instant.getTime()) ? value : instant.toISOString();
}

/** The trail's filters, kept in the address. */
export function useTrailQuery(): TrailQuery {
  const [address, setAddress] = useSearchParams();
  const pairs = Object.entries(PARAMETERS).flatMap(([filter, name]) => {
    const value = address.get(filter);
    return value ? [[name, bound(filter, value)]] : [];
  });

  function set(filter: TrailFilter, value: string | null): void {
    // Read anew: a search that was delayed must not undo a filter chosen since.
    const next = new URLSearchParams(location.search);
    if (value) next.set(filter, value);
    else next.delete(filter);
    setAddress(next, { replace: true });
  }

  return { get: (filter) => address.get(filter) ?? '', set, parameters: new URLSearchParams(pairs) };
}
