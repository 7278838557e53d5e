import { Global, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import {
  can,
  Catalog,
  contribute,
  Directory,
  MenuEntry,
  MetaSource,
  ResourceDeclaration,
  sql,
} from 'keelson/core';
import { Accounts } from 'keelson/session';
import { DelegationScope } from 'keelson/workflow';
import { Links } from '../leave/links.js';
import { EmployeeMatch } from './employee-match.js';
import { GrantCommand } from './grant.command.js';
import { usersMessages } from './messages.js';
import { OfficeDelegations } from './office-delegations.js';
import { Placeholders } from './placeholders.js';
import { roleMessages } from './role-messages.js';
import { WarnOfTokenPause } from './token-pause.job.js';
import { UserAccounts } from './user-accounts.js';
import { UserDirectory } from './user-directory.js';
import { User } from './user.entity.js';
import { UserEraser } from './user.eraser.js';
import { UserRules } from './user.rules.js';
import { UsersDemo } from './users.demo.js';

const users: ResourceDeclaration<User> = {
  entity: User,
  path: 'users',
  // Users come from sign-ins, and are disabled rather than deleted, since the trail names them.
  permissions: { create: false, delete: false },
  reauth: ['update'],
  // Sales staff name each other as owners, without reading the list of users.
  pickable: ({ roles, providerRoles }, actor) =>
    can(actor, 'user.read') ||
    (can(actor, 'deal.read') && sql`(${roles} || ${providerRoles}) && '{sales,sales-lead}'`),
  label: 'displayName',
  distinguishBy: ['name'],
  lookupBy: ['name', 'email', 'displayName'],
  menu: { section: 'admin', icon: 'user-cog', order: 320 },
};

@Global()
@Module({
  imports: [TypeOrmModule.forFeature([User])],
  providers: [
    EmployeeMatch,
    GrantCommand,
    Links,
    Placeholders,
    UserDirectory,
    UserEraser,
    UserRules,
    UsersDemo,
    WarnOfTokenPause,
    { provide: Directory, useExisting: UserDirectory },
    { provide: DelegationScope, useClass: OfficeDelegations },
    { provide: Accounts, useClass: UserAccounts },
    contribute(Catalog, usersMessages, roleMessages),
    contribute(ResourceDeclaration, users as unknown as ResourceDeclaration),
    contribute(MetaSource, {
      module: 'users',
      describe: ({ attributes }) => ({
        unmatched: attributes?.unmatched,
        groupsWithheld: attributes?.groupsWithheld,
      }),
    }),
    contribute(MenuEntry, {
      name: 'unmatched',
      path: '/unmatched',
      section: 'admin',
      icon: 'user-question',
      order: 321,
      permission: 'user.update',
    }),
  ],
  exports: [Directory, UserDirectory],
})
export class UsersModule {}
