import { Button, type ButtonProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { pageSettings } from '../../app/page-settings.js';
import { REAUTH_ROUTE } from '../session-meta.js';
import { withReturn } from '../with-return.js';

export function reauthPage(address: string): string {
  return withReturn(address, location.origin + pageSettings.uiPath + REAUTH_ROUTE);
}

/** Signs in again in a new tab, so that this one keeps what is on it. */
export function ReauthLink({ address, ...props }: ButtonProps & { address: string }): ReactNode {
  return <Button component="a" href={reauthPage(address)} target="_blank" rel="noopener" {...props} />;
}
