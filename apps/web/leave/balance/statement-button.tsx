import { UnstyledButton, type UnstyledButtonProps } from '@mantine/core';
import { type ReactNode, useRef, useState } from 'react';
import { type Statement, StatementDialog } from './statement-dialog.js';

type Props = UnstyledButtonProps & { statement: Statement; 'aria-label'?: string; children: ReactNode };

/** A number that opens the entries behind it. */
export function StatementButton({ statement, ...props }: Props): ReactNode {
  const [opened, setOpened] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  function close(): void {
    setOpened(false);
    button.current?.focus();
  }
  return (
    <>
      <UnstyledButton ref={button} aria-haspopup="dialog" onClick={() => setOpened(true)} {...props} />
      {opened && <StatementDialog {...statement} onClose={close} />}
    </>
  );
}
