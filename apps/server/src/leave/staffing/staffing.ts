import type { Provider } from '@nestjs/common';
import { Catalog, contribute, type ResourceDeclaration } from 'keelson/core';
import { groupRules } from '../../people/groups/group.rules.js';
import { groupMessages } from '../../people/groups/messages.js';
import { officeInReach } from '../../people/reach.js';
import { BlockedPeriod } from './blocked-period.entity.js';
import { BlockedPeriodRules } from './blocked-period.rules.js';
import { staffingMessages } from './messages.js';
import { Presence } from './presence.js';
import { StaffingDemo } from './staffing.demo.js';
import { StaffingWarnings } from './staffing-warnings.js';
import { TeamMinimum } from './team-minimum.entity.js';

export const blockedPeriods: ResourceDeclaration<BlockedPeriod> = {
  entity: BlockedPeriod,
  path: 'blocked-periods',
  editable: (row, actor) => officeInReach(row.officeId, actor),
  label: 'name',
  sort: '-startDate',
  menu: { section: 'set_up', icon: 'calendar-off', order: 159 },
  related: false,
};

export const teamMinimums: ResourceDeclaration<TeamMinimum> = {
  entity: TeamMinimum,
  path: 'team-minimums',
  editable: (row, actor) => officeInReach(row.officeId, actor),
  label: 'name',
  menu: { section: 'set_up', icon: 'users', order: 160 },
  related: false,
};

export const staffingProviders: Provider[] = [
  ...[StaffingWarnings, Presence, BlockedPeriodRules, StaffingDemo],
  ...[groupRules(BlockedPeriod), groupRules(TeamMinimum)],
  contribute(Catalog, staffingMessages, groupMessages('BlockedPeriod'), groupMessages('TeamMinimum')),
];
