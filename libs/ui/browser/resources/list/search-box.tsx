import { TextInput } from '@mantine/core';
import { useDebouncedCallback, useDidUpdate } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import { useCommonMessages } from '#ui';
import classes from '../resources.module.css';
import type { Grid } from './use-grid.js';

export function SearchBox({ grid }: { grid: Grid }): ReactNode {
  const common = useCommonMessages();
  const { q } = grid.state;
  const [text, setText] = useState(q);
  const sent = useRef(q);

  const search = useDebouncedCallback((typed: string) => {
    sent.current = typed.trim();
    grid.change({ q: sent.current }, { replace: true });
  }, 300);

  // Follows the back button and saved views, but not its own echo, which would undo newer typing.
  useDidUpdate(() => {
    if (q !== sent.current) setText((sent.current = q));
  }, [q]);

  return (
    <TextInput
      type="search"
      className={classes.search}
      aria-label={common.search}
      placeholder={common.search}
      leftSection={<IconSearch size={16} />}
      value={text}
      onChange={({ currentTarget }) => {
        setText(currentTarget.value);
        search(currentTarget.value);
      }}
    />
  );
}
