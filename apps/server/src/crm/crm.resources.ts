import { type ResourceDeclaration, type RowRule, sql } from 'keelson/core';
import { Activity } from './activities/activity.entity.js';
import { Company } from './company.entity.js';
import { Contact } from './contact.entity.js';
import { Deal } from './deals/deal.entity.js';
import { isOwner, isOwnerOrLead } from './ownership.js';
import { Tag } from './tags/tag.entity.js';

const isOpenToChange: RowRule<Deal> = (deal, actor) =>
  sql.and(isOwnerOrLead(deal, actor), sql`${deal.stage} <> 'won'`);

export const deals: ResourceDeclaration<Deal> = {
  entity: Deal,
  path: 'deals',
  distinguishBy: ['company', 'closeDate'],
  editable: isOpenToChange,
  menu: { section: 'sales', icon: 'coin', order: 151 },
};

export const companies: ResourceDeclaration<Company> = {
  entity: Company,
  path: 'companies',
  import: { key: 'name', rowLimit: 50_000 },
  menu: { section: 'sales', icon: 'building', order: 152 },
};

export const contacts: ResourceDeclaration<Contact> = {
  entity: Contact,
  path: 'contacts',
  distinguishBy: ['company', 'owner'],
  editable: isOwnerOrLead,
  revealable: { email: isOwner, phone: isOwner },
  reauth: ['export'],
  import: { key: ['name', 'company'], rowLimit: 50_000 },
  menu: { section: 'sales', icon: 'address-book', order: 153 },
};

export const activities: ResourceDeclaration<Activity> = {
  entity: Activity,
  path: 'activities',
  editable: isOwnerOrLead,
  sort: '-createdAt',
  timeline: { at: 'createdAt', text: 'details' },
  menu: { section: 'sales', icon: 'checklist', order: 154 },
};

export const tags: ResourceDeclaration<Tag> = {
  entity: Tag,
  path: 'tags',
  import: { key: 'name' },
  menu: { section: 'set_up', icon: 'tag', order: 200, permission: 'tag.create' },
};
