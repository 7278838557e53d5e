// What other libs use. The package does not export this entry, so it can change in any release.
export type { JobClass, PayloadOf } from './job-handler.js';
export { typeOf as jobTypeOf } from './job.decorator.js';
export { badCronField, cronFault } from './schedules/cron.js';
