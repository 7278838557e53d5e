import { Button, Group, Paper, SegmentedControl, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { refreshScreen } from '../api/queries.js';
import { reloadMeta } from '../app/meta.js';
import { pageSettings } from '../app/page-settings.js';
import { useCommonMessages } from '../language/common-messages.js';
import { LANGUAGE_NAMES, type Locale, setLocale, useLocale } from '../language/locale.js';
import { Brand } from './brand.js';
import { useMessages } from './messages.js';

interface SignedOutPageProps {
  title: string;
  description?: ReactNode;
  width?: number;
  children?: ReactNode;
}

/** The frame of a screen that is shown outside the shell, with its own choice of language. */
export function SignedOutPage({ title, description, width = 460, children }: SignedOutPageProps): ReactNode {
  const t = useMessages();
  useDocumentTitle(`${title} · ${pageSettings.appName}`);

  function chooseLanguage(locale: string): void {
    setLocale(locale as Locale);
    void refreshScreen();
  }

  return (
    <Stack component="main" justify="center" mih="100dvh" maw={width} mx="auto" px="sm" py="xl">
      <Group justify="space-between">
        <Brand name={pageSettings.appName} />
        <SegmentedControl
          size="xs"
          aria-label={t.language}
          value={useLocale()}
          onChange={chooseLanguage}
          data={Object.entries(LANGUAGE_NAMES).map(([value, label]) => ({ value, label }))}
        />
      </Group>
      <Paper withBorder p="clamp(16px, 4vw, 28px)">
        <Stack>
          <div>
            <Title order={1}>{title}</Title>
            {description && (
              <Text size="sm" c="dimmed" mt={4}>
                {description}
              </Text>
            )}
          </div>
          {children}
        </Stack>
      </Paper>
    </Stack>
  );
}

/** For apps that sign people in by themselves. */
export function SignedOut(): ReactNode {
  const t = useMessages();
  return (
    <SignedOutPage title={t.signedOut} description={t.signedOutHint}>
      <Button onClick={reloadMeta}>{useCommonMessages().tryAgain}</Button>
    </SignedOutPage>
  );
}
