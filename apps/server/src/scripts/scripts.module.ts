import { Module } from '@nestjs/common';
import { Catalog, contribute } from 'keelson/core';
import { SchedulerLimits } from 'keelson/scheduler';
import { SETTINGS, type Settings } from '../settings.js';
import { ScriptsDemo } from './scripts.demo.js';
import { sendMailMessages, SendScriptMail } from './send-mail.task.js';

/** The app's side of the scheduler. Its other tasks are in the features that they serve. */
@Module({
  providers: [
    ScriptsDemo,
    SendScriptMail,
    contribute(Catalog, sendMailMessages),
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
