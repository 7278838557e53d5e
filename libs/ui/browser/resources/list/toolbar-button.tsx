import { Button } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ComponentProps, ReactNode } from 'react';
import { useIsPhone } from '#ui';

/** Drops its icon on a phone, so that the toolbar's buttons fit on one line. */
export function ToolbarButton({
  icon: Symbol,
  ...props
}: ComponentProps<'button'> & { icon: Icon }): ReactNode {
  return (
    <Button
      variant="default"
      px="sm"
      maw={240}
      leftSection={!useIsPhone() && <Symbol size={16} stroke={1.7} />}
      {...props}
    />
  );
}
