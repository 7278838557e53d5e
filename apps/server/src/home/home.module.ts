import { Module } from '@nestjs/common';
import { LeaveModule } from '../leave/leave.module.js';
import { AwayThisWeek } from './away-this-week.js';
import { ExpiringDays } from './expiring-days.js';
import { HomeController } from './home.controller.js';
import { WatchLists } from './watch-lists.js';

/** What the cards of the home page need beyond the resources' own lists. */
@Module({
  imports: [LeaveModule],
  controllers: [HomeController],
  providers: [AwayThisWeek, WatchLists, ExpiringDays],
})
export class HomeModule {}
