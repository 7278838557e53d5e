import type { ResourceDeclaration } from 'keelson/core';
import { schedulerPermissions } from './permissions.js';
import { ScriptRun } from './runs/script-run.entity.js';
import { Schedule } from './schedules/schedule.entity.js';
import { Script } from './scripts/script.entity.js';
import { Trigger } from './triggers/trigger.entity.js';

const { read, manageScripts, schedule } = schedulerPermissions;

function writtenWith(write: string | false): Pick<ResourceDeclaration, 'prefix' | 'menu' | 'permissions'> {
  return {
    prefix: '_keelson',
    menu: false,
    permissions: { read, create: write, update: write, delete: write, export: false },
  };
}

export const scripts: ResourceDeclaration<Script> = {
  entity: Script,
  path: 'scripts',
  ...writtenWith(manageScripts),
};

export const schedules: ResourceDeclaration<Schedule> = {
  entity: Schedule,
  path: 'schedules',
  ...writtenWith(schedule),
};

export const triggers: ResourceDeclaration<Trigger> = {
  entity: Trigger,
  path: 'triggers',
  ...writtenWith(schedule),
};

export const runs: ResourceDeclaration<ScriptRun> = {
  entity: ScriptRun,
  path: 'script-runs',
  label: 'at',
  sort: '-at',
  ...writtenWith(false),
};
