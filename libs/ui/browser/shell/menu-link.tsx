import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'react-router';
import type { MenuItem } from '#api/core';
import { menuIcon } from './menu-icons.js';
import classes from './shell.module.css';

export function bySection(menu: MenuItem[]): [string, MenuItem[]][] {
  const sections = new Set(menu.map((item) => item.section));
  return [...sections].map((section) => [section, menu.filter((item) => item.section === section)]);
}

export function MenuLink({ item, children, ...props }: ComponentProps<'a'> & { item: MenuItem }): ReactNode {
  const Icon = menuIcon(item.icon);
  return (
    <Link {...props} to={item.path} className={classes.entry}>
      <Icon size={18} stroke={1.7} />
      <span className={classes.entryLabel}>{item.label}</span>
      {children}
    </Link>
  );
}
