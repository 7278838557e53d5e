import { Module } from '@nestjs/common';
import { SchedulerLimits } from 'keelson/scheduler';
import { SETTINGS, type Settings } from '../settings.js';
import { ScriptsDemo } from './scripts.demo.js';

/** The app's side of the scheduler. Its tasks are in the features that they serve. */
@Module({
  providers: [
    ScriptsDemo,
    {
      provide: SchedulerLimits,
      inject: [SETTINGS],
      useFactory: (settings: Settings): SchedulerLimits => ({
        current: () => ({
          schedules: settings.KEELSON_MAX_SCHEDULES,
          monthlyRuns: settings.KEELSON_MAX_MONTHLY_RUNS,
        }),
      }),
    },
  ],
})
export class ScriptsModule {}
