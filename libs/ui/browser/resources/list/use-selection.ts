import { useState } from 'react';
import type { ListJson, RecordId } from '#api/core';

export interface Selection {
  /** Everything that matches, loaded or not. */
  all: boolean;
  ids: RecordId[];
  count: number;
  total: number;
  choose: (chosen: RecordId[] | 'all') => void;
}

/** The rows that a bulk action would touch. It ends when the filters change, and never holds a row that is gone. */
export function useSelection(filters: string, page: ListJson | undefined): Selection {
  const [state, setState] = useState<{ filters: string; chosen: RecordId[] | 'all' }>({
    filters,
    chosen: [],
  });
  if (state.filters !== filters) setState({ filters, chosen: [] });

  const { chosen } = state;
  const all = chosen === 'all';
  const ids = (page?.items ?? []).map(({ id }) => id).filter((id) => all || chosen.includes(id));
  const total = page?.total ?? 0;
  return {
    all,
    ids,
    total,
    count: all ? total : ids.length,
    choose: (next) => setState({ filters, chosen: next }),
  };
}
