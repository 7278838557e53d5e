import { TextInput } from '@mantine/core';
import { useDebouncedCallback, useDidUpdate } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import { useCommonMessages } from '../language/common-messages.js';

interface SearchBoxProps {
  value: string;
  /** Called once the typing pauses. */
  onSearch: (words: string) => void;
  placeholder?: string;
  className?: string;
}

export function SearchBox({ value, onSearch, placeholder, className }: SearchBoxProps): ReactNode {
  const common = useCommonMessages();
  const [text, setText] = useState(value);
  const sent = useRef(value);

  const search = useDebouncedCallback((typed: string) => {
    sent.current = typed.trim();
    onSearch(sent.current);
  }, 300);

  // Follows the back button and saved views, but not its own echo, which would undo newer typing.
  useDidUpdate(() => {
    if (value !== sent.current) setText((sent.current = value));
  }, [value]);

  return (
    <TextInput
      type="search"
      className={className}
      aria-label={common.search}
      placeholder={placeholder ?? common.search}
      leftSection={<IconSearch size={16} />}
      value={text}
      onChange={({ currentTarget }) => {
        setText(currentTarget.value);
        search(currentTarget.value);
      }}
    />
  );
}
