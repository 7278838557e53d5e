import { MantineProvider, mergeThemeOverrides } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { type ReactNode, useEffect, useMemo } from 'react';
import { useCommonMessages } from '../language/common-messages.js';
import { useLocale } from '../language/locale.js';
import { SlowCalls } from '../parts/slow-calls.js';
import { pageSettings } from './page-settings.js';
import { readableColors, theme } from './theme.js';

/** The theme, with the names that Mantine's own buttons need in the user's language. */
export function Look({ children }: { children: ReactNode }): ReactNode {
  const locale = useLocale();
  const common = useCommonMessages();

  const localTheme = useMemo(() => {
    const closable = { defaultProps: { closeButtonProps: { 'aria-label': common.close } } };
    const clearable = { defaultProps: { 'aria-label': common.clear } };
    return mergeThemeOverrides(theme, {
      components: { Modal: closable, Drawer: closable, Notification: closable, InputClearButton: clearable },
    });
  }, [common]);

  useEffect(() => {
    document.documentElement.lang = locale;
  }, [locale]);

  return (
    <MantineProvider
      theme={localTheme}
      cssVariablesResolver={readableColors}
      defaultColorScheme="auto"
      getStyleNonce={() => pageSettings.styleNonce}
    >
      <Notifications position="top-center" containerWidth={380} limit={3} />
      <SlowCalls />
      {children}
    </MantineProvider>
  );
}
