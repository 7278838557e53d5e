import type { PersonRef } from '#api/privacy';

/** A person's page at the desk. */
export function personRoute({ resource, id }: PersonRef): string {
  return `/privacy/${encodeURIComponent(resource)}/${encodeURIComponent(id)}`;
}

/** The same person on the server. */
export function personPath(person: PersonRef): string {
  return `_keelson${personRoute(person)}`;
}
