import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Grouping, ReportJson } from '#api/reports';
import { DateFilter } from '#ui';
import { useAddress } from '../leave/use-address.js';
import { useMessages } from './messages.js';
import classes from './report.module.css';

interface ControlsProps {
  groupings: readonly Grouping[];
  filters: string[];
  query: Record<string, string | undefined>;
  /** Gives the defaults and the choices. It is absent while a question is refused, which must stay correctable. */
  report?: ReportJson;
}

export function Controls({ groupings, filters, query, report }: ControlsProps): ReactNode {
  const t = useMessages();
  const { change } = useAddress();
  const { offices = [], departments = [], currencies = [] } = report?.choices ?? {};
  const hasFrom = !report || report.from !== undefined;
  const hasEnd = filters.includes('on');
  const plain = (value: string): { value: string; label: string } => ({ value, label: value });
  const all = { value: '', label: t.all };

  function select(name: string, label: string, data: (typeof all)[], fallback = ''): ReactNode {
    const value = query[name] ?? fallback;
    // What was chosen may have nobody in it on these days.
    const missing = data.some((option) => option.value === value)
      ? []
      : [{ value, label: name === 'office' ? '—' : value }];
    return (
      <NativeSelect
        label={label}
        data={[...data, ...missing]}
        value={value}
        onChange={({ target }) => change({ [name]: target.value })}
      />
    );
  }

  function date(name: 'from' | 'on', label: string): ReactNode {
    return (
      <DateFilter
        required
        withAsterisk={false}
        label={label}
        value={query[name] ?? report?.[name] ?? ''}
        onChange={(value) => change({ [name]: value })}
      />
    );
  }

  return (
    <div className={classes.controls}>
      {select(
        'by',
        t.groupBy,
        groupings.map((value) => ({ value, label: t.by[value] })),
      )}
      {hasFrom && date('from', hasEnd ? t.from : t.closedSince)}
      {hasEnd && date('on', hasFrom ? t.to : t.on)}
      {filters.includes('office') &&
        select('office', t.by.office, [all, ...offices.map(({ id, label }) => ({ value: id, label }))])}
      {filters.includes('department') &&
        select('department', t.by.department, [all, ...departments.map(plain)])}
      {filters.includes('currency') &&
        select('currency', t.currency, currencies.map(plain), report?.currency)}
    </div>
  );
}
