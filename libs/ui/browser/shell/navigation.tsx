import { IconChevronRight, IconSettings } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'react-router';
import type { MenuItem } from '#api/core';
import { useFeatures } from '../app/feature.js';
import { useMeta } from '../app/meta.js';
import { Boundary } from '../parts/boundary.js';
import { bySection, MenuLink } from './menu-link.js';
import { useMessages } from './messages.js';
import classes from './shell.module.css';

const MARGIN = 32;

/** A long menu scrolls. `scrollIntoView` would also move the place where the Tab key starts. */
function keepInView(link: HTMLElement | null): void {
  const menu = link?.closest('nav');
  if (!link || !menu) return;
  const hidden = link.getBoundingClientRect().bottom - menu.getBoundingClientRect().bottom;
  if (hidden > 0) menu.scrollBy(0, hidden + MARGIN);
}

/** A section that stays closed until it is asked for, or holds the current page. */
function Folded(props: { title: string; holdsPage: boolean; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(props.holdsPage);
  const [heldPage, setHeldPage] = useState(props.holdsPage);
  if (heldPage !== props.holdsPage) {
    setHeldPage(props.holdsPage);
    setOpen(props.holdsPage);
  }
  return (
    <div>
      <button
        type="button"
        className={`${classes.entry} ${classes.fold}`}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <IconSettings size={18} stroke={1.7} />
        <span className={classes.entryLabel}>{props.title}</span>
        <IconChevronRight size={15} />
      </button>
      {open && <div ref={props.holdsPage ? undefined : keepInView}>{props.children}</div>}
    </div>
  );
}

export function Navigation({ onNavigate }: { onNavigate?: () => void }): ReactNode {
  const t = useMessages();
  const { pathname } = useLocation();
  const features = useFeatures();
  const menu: MenuItem[] = [{ label: t.home, path: '/', section: '', icon: 'home' }, ...useMeta().menu];
  const current = menu
    .filter(({ path }) => pathname === path || pathname.startsWith(`${path}/`))
    .sort((a, b) => b.path.length - a.path.length)[0];

  function entry(item: MenuItem): ReactNode {
    const Badge = features.map((feature) => feature.menuBadges?.[item.path]).findLast(Boolean);
    return (
      <MenuLink
        key={item.path}
        item={item}
        onClick={onNavigate}
        {...(item === current && { 'aria-current': 'page', ref: keepInView })}
      >
        <Boundary quiet>{Badge && <Badge />}</Boundary>
      </MenuLink>
    );
  }

  return (
    <nav aria-label={t.menu} className={classes.navigation}>
      {bySection(menu.filter(({ setUp }) => !setUp)).map(([section, items]) => (
        <div key={section}>
          {section && <div className={classes.section}>{section}</div>}
          {items.map(entry)}
        </div>
      ))}
      {bySection(menu.filter(({ setUp }) => setUp)).map(([section, items]) => (
        <Folded key={section} title={section} holdsPage={current?.setUp ?? false}>
          {items.map(entry)}
        </Folded>
      ))}
    </nav>
  );
}
