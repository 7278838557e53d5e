import { type DynamicModule, Module } from '@nestjs/common';
import { Catalog, contribute, MenuEntry, Migration, type ResourceDeclaration } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { type AsyncOptions, configurable, encryptedColumns } from '../../core/src/internal.js';
import { AutomationGuard } from './automations/automation-guard.js';
import { Usage } from './limits/usage.js';
import { labels } from './messages/labels.js';
import { refusals } from './messages/refusals.js';
import { taskLabels } from './messages/task-labels.js';
import { AddScriptSteps1799000002310 } from './migrations/add-script-steps.js';
import { schedulerPermissions } from './permissions.js';
import { HandledRecords } from './runs/handled-records.js';
import { RerunsController } from './runs/reruns.controller.js';
import { RunAuthorizer } from './runs/run-authorizer.js';
import { RunEraser } from './runs/run-eraser.js';
import { RunLog } from './runs/run-log.js';
import { RunProgress } from './runs/run-progress.js';
import { RunQueue } from './runs/run-queue.js';
import { RunScript } from './runs/run-script.job.js';
import { RunUpkeep } from './runs/run-upkeep.js';
import { RunsController } from './runs/runs.controller.js';
import { StepPerformer } from './runs/step-performer.js';
import { SchedulerController } from './scheduler.controller.js';
import { SCHEDULER_OPTIONS, type SchedulerOptions, schedulerOptions } from './scheduler.options.js';
import { runs, schedules, scripts, triggers } from './scheduler.resources.js';
import { DueSchedules } from './schedules/due-schedules.js';
import { ScheduleRules } from './schedules/schedule.rules.js';
import { ParameterChanges } from './scripts/parameter-changes.js';
import { ScriptRules } from './scripts/script.rules.js';
import { ScriptsController } from './scripts/scripts.controller.js';
import { SECRET_COLUMN, SecretParams } from './scripts/secret-params.js';
import { CallEndpoint } from './tasks/call-endpoint.task.js';
import { FindRecords } from './tasks/find-records.task.js';
import { RecordFilter } from './tasks/record-filter.js';
import { Tasks } from './tasks/tasks.js';
import { EventReader } from './triggers/event-reader.js';
import { TriggerChains } from './triggers/trigger-chains.js';
import { TriggerConsumer } from './triggers/trigger-consumer.js';
import { TriggerListener } from './triggers/trigger-listener.js';
import { TriggerRules } from './triggers/trigger.rules.js';

/** Scripts, schedules and triggers that users manage. It needs the jobs and resources modules, and a `Directory`. */
@Module({
  controllers: [SchedulerController, ScriptsController, RunsController, RerunsController],
  providers: [
    encryptedColumns(SECRET_COLUMN),
    Tasks,
    CallEndpoint,
    FindRecords,
    RecordFilter,
    Usage,
    ScriptRules,
    SecretParams,
    ParameterChanges,
    AutomationGuard,
    ScheduleRules,
    DueSchedules,
    TriggerRules,
    TriggerConsumer,
    TriggerListener,
    TriggerChains,
    EventReader,
    RunAuthorizer,
    RunLog,
    RunQueue,
    RunScript,
    RunProgress,
    StepPerformer,
    HandledRecords,
    RunUpkeep,
    RunEraser,
    contribute(Catalog, labels, refusals, taskLabels),
    contribute(Migration, AddScriptSteps1799000002310),
    contribute(MenuEntry, {
      name: 'scheduler',
      path: '/scheduler',
      section: 'admin',
      icon: 'clock',
      order: 310,
      permission: schedulerPermissions.read,
    }),
  ],
})
export class SchedulerModule extends configurable<SchedulerOptions>(SCHEDULER_OPTIONS, schedulerOptions, [
  'KeelsonModule',
  'ResourcesModule',
  'JobsModule',
]) {
  static override forRootAsync(options: AsyncOptions<SchedulerOptions>): DynamicModule {
    // Not in the decorator: TypeORM would load the entities in any app that only imports `@Task`.
    const resources = [scripts, schedules, triggers, runs].map((resource) =>
      ResourcesModule.forFeature(resource as ResourceDeclaration<object>),
    );
    return super.forRootAsync({ ...options, imports: [...(options.imports ?? []), ...resources] });
  }
}
