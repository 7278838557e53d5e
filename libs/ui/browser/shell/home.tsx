import type { ReactNode } from 'react';
import { useMeta } from '../app/meta.js';
import { Slots, useSlots } from '../app/slots.js';
import { Boundary } from '../parts/boundary.js';
import { Page, Panel } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { bySection, MenuLink } from './menu-link.js';
import { useMessages } from './messages.js';
import classes from './shell.module.css';

const DEFAULT_ORDER = 100;

function Directory(): ReactNode {
  return bySection(useMeta().menu).map(([section, items]) => (
    <Panel key={section} title={section}>
      {items.map((item) => (
        <MenuLink key={item.path} item={item} />
      ))}
    </Panel>
  ));
}

/** The page at `/`: what the features want the user to know. A user for whom they have no card gets the menu. */
export function Home(): ReactNode {
  const t = useMessages();
  const { menu, user } = useMeta();
  const cards = useSlots((feature) => feature.homeCards, {}).toSorted(
    (a, b) => (a.order ?? DEFAULT_ORDER) - (b.order ?? DEFAULT_ORDER),
  );
  return (
    <Page title={t.welcome(user.displayName)} tabTitle={t.home}>
      <div className={classes.highlights}>
        <Slots of={(feature) => feature.highlights} props={{}} />
      </div>
      {menu.length === 0 && <Empty title={t.nothingYet} description={t.nothingYetHint} />}
      <div className={classes.cards}>
        {cards.length === 0 && <Directory />}
        {cards.map(({ component: Card }, index) => (
          <Boundary key={index}>
            <Card />
          </Boundary>
        ))}
      </div>
    </Page>
  );
}
