import type { ReactNode } from 'react';
import { useMeta } from '../app/meta.js';
import { Slots } from '../app/slots.js';
import { Page, Panel } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { bySection, MenuLink } from './menu-link.js';
import { useMessages } from './messages.js';
import classes from './shell.module.css';

/** The page at `/`: what the features want the user to know, and the whole menu, which a phone otherwise hides. */
export function Home(): ReactNode {
  const t = useMessages();
  const { menu, user } = useMeta();
  return (
    <Page title={t.welcome(user.displayName)} tabTitle={t.home}>
      <div className={classes.highlights}>
        <Slots of={(feature) => feature.highlights} props={{}} />
      </div>
      {menu.length === 0 && <Empty title={t.nothingYet} description={t.nothingYetHint} />}
      <div className={classes.directory}>
        {bySection(menu).map(([section, items]) => (
          <Panel key={section} title={section}>
            {items.map((item) => (
              <MenuLink key={item.path} item={item} />
            ))}
          </Panel>
        ))}
      </div>
    </Page>
  );
}
