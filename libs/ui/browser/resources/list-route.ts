import { resourceRoute } from '#ui';

const lastSearch = new Map<string, string>();

export function rememberList(resource: string, search: string): void {
  lastSearch.set(resource, search);
}

/** The way back to a list, with the filters that the user left it in. */
export function listRoute(resource: string): string {
  return resourceRoute(resource) + (lastSearch.get(resource) ?? '');
}
