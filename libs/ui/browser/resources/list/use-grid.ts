import { useEffect } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import type { FieldMeta, ResourceMeta } from '#api/core';
import { rememberList } from '../list-route.js';
import { type ListState, readListState, toParameters } from './list-state.js';

export interface Grid {
  resource: ResourceMeta;
  state: ListState;
  /** The columns and the order in force, whether chosen or the resource's own. */
  fields: FieldMeta[];
  sort: string[];
  change: (changes: Partial<ListState>, options?: { replace: boolean }) => void;
}

export function useGrid(resource: ResourceMeta): Grid {
  const { search } = useLocation();
  const [, setParameters] = useSearchParams();
  const state = readListState(search);
  const chosen = resource.fields.filter(({ name }) => state.columns.includes(name));

  useEffect(() => rememberList(resource.name, search), [resource.name, search]);

  return {
    resource,
    state,
    fields: chosen.length > 0 ? chosen : resource.fields.filter((field) => field.inGrid),
    sort: state.sort.length > 0 ? state.sort : resource.defaultSort.split(',').filter(Boolean),
    // From the address itself, which a quick second change finds newer than this render.
    change: (changes, options) =>
      setParameters(toParameters({ ...readListState(location.search), ...changes }), options),
  };
}

export function isSortable(field: FieldMeta): boolean {
  return (
    !['json', 'choices', 'rows', 'links', 'files'].includes(field.kind) &&
    field.operators.length > 0 &&
    !field.encrypted &&
    field.masked?.reveal !== 'never'
  );
}
