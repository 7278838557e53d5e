import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Panel } from '../parts/page.js';
import classes from './home-card.module.css';

interface HomeCardProps {
  title: string;
  description?: string;
  /** Where to see the rest, or to act. */
  link?: { to: string; label: string };
  children: ReactNode;
}

export function HomeCard({ title, description, link, children }: HomeCardProps): ReactNode {
  return (
    <Panel title={title} description={description}>
      {children}
      {link && (
        <Anchor component={Link} to={link.to} size="sm" fw={550} display="inline-block" mt="sm">
          {link.label}
        </Anchor>
      )}
    </Panel>
  );
}

interface Line {
  label: string;
  to?: string;
  /** Below the label. */
  detail?: string;
  /** At the end of the line, such as a date or an amount. */
  value?: ReactNode;
}

/** The lines of a `HomeCard`, or the sentence that says there are none. */
export function CardLines({ lines, empty }: { lines: Line[]; empty: string }): ReactNode {
  if (lines.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        {empty}
      </Text>
    );
  }
  return (
    <ul className={classes.lines}>
      {lines.map(({ label, to, detail, value }, index) => (
        <li key={index}>
          <div className={classes.label}>
            {to ? (
              <Anchor component={Link} to={to} inherit>
                {label}
              </Anchor>
            ) : (
              label
            )}
            {detail && (
              <Text size="xs" c="dimmed">
                {detail}
              </Text>
            )}
          </div>
          {value && <div className={classes.value}>{value}</div>}
        </li>
      ))}
    </ul>
  );
}
