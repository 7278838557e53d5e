export const schedulerPermissions = {
  /** Scripts, schedules, triggers and the run log. */
  read: 'script.read',
  manageScripts: 'script.manage',
  run: 'script.run',
  /** Schedules and triggers. */
  schedule: 'schedule.manage',
  /** The permission of the task that calls an HTTP endpoint. */
  callHttp: 'script.call_http',
} as const;
