import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import type { MenuItem } from '#api/core';
import { useFeatures } from '../app/feature.js';
import { useMeta } from '../app/meta.js';
import { Boundary } from '../parts/boundary.js';
import { menuIcon } from './menu-icons.js';
import { useMessages } from './messages.js';
import classes from './shell.module.css';

export function bySection(menu: MenuItem[]): [string, MenuItem[]][] {
  const sections = new Set(menu.map((item) => item.section));
  return [...sections].map((section) => [section, menu.filter((item) => item.section === section)]);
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
    const Icon = menuIcon(item.icon);
    const Badge = features.map((feature) => feature.menuBadges?.[item.path]).findLast(Boolean);
    return (
      <Link
        key={item.path}
        to={item.path}
        className={classes.entry}
        aria-current={item === current ? 'page' : undefined}
        onClick={onNavigate}
      >
        <Icon size={18} stroke={1.7} />
        <span className={classes.entryLabel}>{item.label}</span>
        <Boundary quiet>{Badge && <Badge />}</Boundary>
      </Link>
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
