import { VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { CalendarCell, CalendarJson, Half } from '#api/leave';
import { resourceRoute, useFormat, useResource } from '#ui';
import classes from './calendar.module.css';
import { useMessages } from './messages.js';

/** How half a day is drawn, and what it is called. */
interface Mark {
  kind?: 'away' | 'pending' | 'holiday' | 'off';
  tone?: number;
  label?: string;
}

const TONES = 5;
const halves: Half[] = ['morning', 'afternoon'];

function useMarks(): (cell: CalendarCell, half: Half) => Mark {
  const t = useMessages();
  const choices = useResource('leave-requests')?.fields.find(({ name }) => name === 'type')?.choices ?? [];
  // By code, so that a type has one colour in every language.
  const types = choices.toSorted((a, b) => a.value.localeCompare(b.value));
  return (cell, half) => {
    const { holiday, works, [half]: absence } = cell;
    if (absence) {
      const index = types.findIndex(({ value }) => value === absence.type);
      const label = types[index]?.label ?? t.away;
      const tone = index < 0 ? undefined : index % TONES;
      return absence.pending
        ? { kind: 'pending', tone, label: `${label} (${t.pending})` }
        : { kind: 'away', tone, label };
    }
    if (holiday && [half, 'full'].includes(holiday.part)) return { kind: 'holiday', label: holiday.name };
    return works.includes(half) ? {} : { kind: 'off' };
  };
}

function Swatch({ kind, tone }: Mark): ReactNode {
  return <span className={classes.mark} data-kind={kind} data-tone={tone} />;
}

function Day({ cell, marks }: { cell: CalendarCell; marks: Mark[] }): ReactNode {
  const t = useMessages();
  const [morning, afternoon] = marks.map(({ label }) => label);
  const parts = [morning && `${t.morning}: ${morning}`, afternoon && `${t.afternoon}: ${afternoon}`];
  const text = morning === afternoon ? morning : parts.filter(Boolean).join('; ');
  const requestId = cell.morning?.requestId ?? cell.afternoon?.requestId;
  const content = (
    <>
      {marks.map((mark, index) => (
        <Swatch key={index} {...mark} />
      ))}
      {text && <VisuallyHidden>{text}</VisuallyHidden>}
    </>
  );
  return (
    <td title={text}>
      {requestId ? (
        <Link className={classes.day} to={resourceRoute('leave-requests', requestId)}>
          {content}
        </Link>
      ) : (
        <div className={classes.day}>{content}</div>
      )}
    </td>
  );
}

/** A phone shows about a week, so the grid opens on today. */
function scrollToToday(heading: HTMLElement | null): void {
  const scroller = heading?.closest('[role=group]');
  if (heading && scroller) scroller.scrollLeft = heading.offsetLeft - scroller.clientWidth / 2;
}

/** People by days. */
export function MonthGrid({ calendar: { people, today } }: { calendar: CalendarJson }): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const markOf = useMarks();
  const marksOf = (cell: CalendarCell): Mark[] => halves.map((half) => markOf(cell, half));
  const absences = people
    .flatMap(({ days }) => days.flatMap(marksOf))
    .filter(({ kind }) => kind === 'away' || kind === 'pending');
  const legend: Mark[] = [
    ...new Map(absences.map((mark) => [mark.label, mark])).values(),
    { kind: 'holiday', label: t.holiday },
    { kind: 'off', label: t.dayOff },
  ];
  return (
    <>
      <ul className={classes.legend}>
        {legend.map((mark) => (
          <li key={mark.label}>
            <Swatch {...mark} /> {mark.label}
          </li>
        ))}
      </ul>
      <div className={classes.scroller} role="group" aria-label={t.title} tabIndex={0}>
        <table className={classes.grid} aria-label={t.title}>
          <thead>
            <tr>
              <th scope="col" className={classes.person}>
                {t.person}
              </th>
              {people[0]?.days.map(({ date }) => (
                <th
                  key={date}
                  scope="col"
                  abbr={format.date(date)}
                  ref={date === today ? scrollToToday : undefined}
                  aria-current={date === today ? 'date' : undefined}
                >
                  <span>{format.date(date, { weekday: 'narrow' })}</span>
                  {Number(date.slice(8))}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {people.map(({ id, name, office, days }) => (
              <tr key={id}>
                <th scope="row" className={classes.person} title={name}>
                  {name} <small>{office}</small>
                </th>
                {days.map((cell) => (
                  <Day key={cell.date} cell={cell} marks={marksOf(cell)} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
