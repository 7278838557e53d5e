import { Button, Center, UnstyledButton } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconArrowDown, IconArrowUp } from '@tabler/icons-react';
import { Fragment, type Key, type MouseEvent, type ReactNode } from 'react';
import { useCommonMessages } from '../language/common-messages.js';
import classes from './data-table.module.css';
import { ErrorAlert } from './states.js';

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  align?: 'right';
  /** Keeps short values, such as names and dates, on one line. */
  nowrap?: boolean;
  /** For a column of buttons: only screen readers get the header. */
  hideHeader?: boolean;
  sorted?: 'ascending' | 'descending';
  onSort?: (event: MouseEvent) => void;
}

interface DataTableProps<Row> {
  /** Names the table for screen readers. */
  label: string;
  /** On a phone each row is a card, with the first column as its title. */
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row) => Key;
  /** A shortcut for the mouse. Keep a link or a button in the row for the keyboard. */
  onRowClick?: (row: Row) => void;
  /** A narrow first column, for checkboxes. */
  lead?: { header: ReactNode; cell: (row: Row) => ReactNode };
  /** A heading to put above this row, where a group starts. */
  headingBefore?: (row: Row, index: number) => ReactNode;
}

export function useIsPhone(): boolean {
  return useMediaQuery('(max-width: 47.99em)', false, { getInitialValueInEffect: false });
}

/** React also bubbles clicks from dialogs that a cell opened, and a drag to select text ends in a click. */
function isOnRowItself({ target, currentTarget }: MouseEvent): boolean {
  const element = target as Element;
  return (
    currentTarget.contains(element) &&
    !element.closest('a, button, input, label') &&
    !getSelection()?.toString()
  );
}

function Header<Row>({ column }: { column: Column<Row> }): ReactNode {
  const Arrow = column.sorted === 'descending' ? IconArrowDown : IconArrowUp;
  return (
    <th scope="col" aria-sort={column.sorted} data-align={column.align}>
      {column.onSort ? (
        <UnstyledButton className={classes.sort} onClick={column.onSort}>
          {column.header}
          <Arrow size={13} />
        </UnstyledButton>
      ) : (
        <span className={column.hideHeader ? classes.unseen : undefined}>{column.header}</span>
      )}
    </th>
  );
}

function Table<Row>({
  label,
  columns,
  rows,
  rowKey,
  onRowClick,
  lead,
  headingBefore,
}: DataTableProps<Row>): ReactNode {
  return (
    <div className={classes.scroller} role="group" aria-label={label} tabIndex={0}>
      <table className={classes.table} aria-label={label}>
        <thead>
          <tr>
            {lead && <td className={classes.lead}>{lead.header}</td>}
            {columns.map((column, index) => (
              <Header key={index} column={column} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, position) => {
            const heading = headingBefore?.(row, position);
            return (
              <Fragment key={rowKey(row)}>
                {heading && (
                  <tr className={classes.heading}>
                    <td colSpan={columns.length + (lead ? 1 : 0)}>{heading}</td>
                  </tr>
                )}
                <tr
                  data-clickable={onRowClick && true}
                  onClick={(event) => isOnRowItself(event) && onRowClick?.(row)}
                >
                  {lead && <td className={classes.lead}>{lead.cell(row)}</td>}
                  {columns.map((column, index) => (
                    <td key={index} data-align={column.align} data-nowrap={column.nowrap}>
                      {column.cell(row)}
                    </td>
                  ))}
                </tr>
              </Fragment>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

/** A card has no column to fill, so it leaves out a line that has no value. */
const withoutDash = (content: ReactNode): ReactNode => (content === '—' ? null : content);

function Cards<Row>({
  label,
  columns,
  rows,
  rowKey,
  onRowClick,
  lead,
  headingBefore,
}: DataTableProps<Row>): ReactNode {
  const [title, ...details] = columns;
  return (
    <ul className={classes.cards} aria-label={label}>
      {rows.map((row, position) => {
        const heading = headingBefore?.(row, position);
        return (
          <li key={rowKey(row)}>
            {heading && <div className={classes.heading}>{heading}</div>}
            <div className={classes.card} onClick={(event) => isOnRowItself(event) && onRowClick?.(row)}>
              <div className={classes.cardTitle}>
                <div>{title?.cell(row)}</div>
                {lead?.cell(row)}
              </div>
              <dl>
                {details.map((column, index) => (
                  <div key={index} data-bare={column.hideHeader}>
                    <dt className={column.hideHeader ? classes.unseen : undefined}>{column.header}</dt>
                    <dd>{withoutDash(column.cell(row))}</dd>
                  </div>
                ))}
              </dl>
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** Rows as a table, or as cards on a phone. It belongs in a `Panel` that is `flush`. */
export function DataTable<Row>(props: DataTableProps<Row>): ReactNode {
  return useIsPhone() ? <Cards {...props} /> : <Table {...props} />;
}

interface ShowMoreProps {
  list: {
    hasNextPage: boolean;
    isFetchingNextPage: boolean;
    error: Error | null;
    fetchNextPage: () => unknown;
  };
}

/** Loads the next page of a `useList`, while there is one. */
export function ShowMore({ list }: ShowMoreProps): ReactNode {
  const common = useCommonMessages();
  if (!list.hasNextPage) return null;
  return (
    <>
      <ErrorAlert error={list.error} />
      <Center p="xs">
        <Button variant="subtle" loading={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
          {common.showMore}
        </Button>
      </Center>
    </>
  );
}
