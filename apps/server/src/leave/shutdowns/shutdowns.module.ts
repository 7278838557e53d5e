import { Module } from '@nestjs/common';
import { Catalog, contribute, type ResourceDeclaration, sql } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { officeInReach } from '../../people/reach.js';
import { LeaveModule } from '../leave.module.js';
import { MANAGE_LEAVE } from '../permissions.js';
import { BookingSummary } from './booking-summary.js';
import { Bookings } from './bookings.js';
import { shutdownMessages } from './messages.js';
import { CancelledMoveRules, MoveRules } from './move.rules.js';
import { Moves } from './moves.js';
import { Shutdown } from './shutdown.entity.js';
import { ShutdownRules } from './shutdown.rules.js';
import { ShutdownsController } from './shutdowns.controller.js';
import { ShutdownsDemo } from './shutdowns.demo.js';
import { TakeBack } from './take-back.action.js';

const shutdowns: ResourceDeclaration<Shutdown> = {
  entity: Shutdown,
  path: 'shutdowns',
  permissions: { export: false },
  editable: (row, actor) => officeInReach(row.officeId, actor),
  deletable: (row, actor) => sql.and(row.takenBack, officeInReach(row.officeId, actor)),
  sort: '-startDate',
  menu: { section: 'set_up', icon: 'building-community', order: 158, permission: MANAGE_LEAVE },
  related: false,
};

@Module({
  imports: [LeaveModule, ResourcesModule.forFeature(shutdowns)],
  controllers: [ShutdownsController],
  providers: [
    Bookings,
    BookingSummary,
    Moves,
    MoveRules,
    CancelledMoveRules,
    ShutdownRules,
    TakeBack,
    ShutdownsDemo,
    contribute(Catalog, shutdownMessages),
  ],
})
export class ShutdownsModule {}
