import { Stack, ThemeIcon, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMeta } from '../app/meta.js';
import { Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { menuIcon } from './menu-icons.js';
import { useMessages } from './messages.js';
import { bySection } from './navigation.js';
import classes from './shell.module.css';

/** The page at `/`: a greeting, the children, and a tile for each entry of the menu. */
export function Home({ children }: { children?: ReactNode }): ReactNode {
  const t = useMessages();
  const { menu, user } = useMeta();
  return (
    <Page title={t.welcome(user.displayName)} tabTitle={t.home}>
      {children}
      {menu.length === 0 && <Empty title={t.nothingYet} description={t.nothingYetHint} />}
      {bySection(menu).map(([section, items]) => (
        <Stack key={section} component="section" gap="xs" mt="xs">
          {section && <Title order={2}>{section}</Title>}
          <div className={classes.tiles}>
            {items.map(({ path, label, icon }) => {
              const Icon = menuIcon(icon);
              return (
                <Link key={path} to={path} className={classes.tile}>
                  <ThemeIcon variant="light" size={34}>
                    <Icon size={19} stroke={1.7} />
                  </ThemeIcon>
                  {label}
                </Link>
              );
            })}
          </div>
        </Stack>
      ))}
    </Page>
  );
}
