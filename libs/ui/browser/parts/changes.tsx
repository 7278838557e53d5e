import { VisuallyHidden } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { useMessages } from './messages.js';
import classes from './parts.module.css';

/** An old value and the new one. `null` is an empty value. */
export function ValueChange({ before, after }: { before: ReactNode; after: ReactNode }): ReactNode {
  const t = useMessages();
  const empty = <i>{t.empty}</i>;
  return (
    <span className={classes.change}>
      <del>{before ?? empty}</del> <span aria-hidden>→</span>
      <VisuallyHidden>{t.becomes}</VisuallyHidden> <ins>{after ?? empty}</ins>
    </span>
  );
}

/** Fields and what happens to each, one to a line. */
export function FieldLines({ lines }: { lines: { label: string; value: ReactNode }[] }): ReactNode {
  return (
    <dl className={classes.changes}>
      {lines.map(({ label, value }, index) => (
        <Fragment key={index}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
