export { SchedulerModule } from './scheduler.module.js';
export type { SchedulerOptions } from './scheduler.options.js';
export { schedulerPermissions } from './permissions.js';

export type { HandedRecords, TaskContext, TaskHandler } from './tasks/task-handler.js';
export { Task } from './tasks/task.decorator.js';

export { type Limits, SchedulerLimits } from './limits/scheduler-limits.js';

export { Schedule } from './schedules/schedule.entity.js';
export { Script } from './scripts/script.entity.js';
export { Trigger } from './triggers/trigger.entity.js';

export { AddScriptSteps1799000002310 as schedulerMigration } from './migrations/add-script-steps.js';
