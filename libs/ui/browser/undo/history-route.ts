/** The history of one resource. With `undo`, it opens on the preview of undoing that import. */
export function historyRoute(resource: string, undo?: string): string {
  return `/imports?${new URLSearchParams({ resource, ...(undo && { undo }) })}`;
}
