import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import type { MenuItem } from '#api/core';
import { useFeatures } from '../app/feature.js';
import { useMeta } from '../app/meta.js';
import { Boundary } from '../parts/boundary.js';
import { bySection, MenuLink } from './menu-link.js';
import { useMessages } from './messages.js';
import classes from './shell.module.css';

/** A long menu scrolls. `scrollIntoView` would also move the place where the Tab key starts. */
function keepInView(link: HTMLElement | null): void {
  const menu = link?.closest('nav');
  if (!link || !menu) return;
  const hidden = link.getBoundingClientRect().bottom - menu.getBoundingClientRect().bottom;
  if (hidden > 0) menu.scrollBy(0, hidden + link.offsetHeight);
}

export function Navigation({ onNavigate }: { onNavigate?: () => void }): ReactNode {
  const t = useMessages();
  const { pathname } = useLocation();
  const features = useFeatures();
  const menu = [{ label: t.home, path: '/', section: '', icon: 'home' }, ...useMeta().menu];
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
      {bySection(menu).map(([section, items]) => (
        <div key={section}>
          {section && <div className={classes.section}>{section}</div>}
          {items.map(entry)}
        </div>
      ))}
    </nav>
  );
}
