import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { AgentsModule } from 'keelson/agents';
import { AuditModule } from 'keelson/audit';
import { Catalog, CatchAllFilter, contribute, KeelsonModule, keyFile, Migration } from 'keelson/core';
import { DatabaseModule } from 'keelson/database';
import { FilesModule } from 'keelson/files';
import { ImportModule } from 'keelson/import';
import { JobsModule } from 'keelson/jobs';
import { MaskingModule } from 'keelson/masking';
import { NotificationsModule } from 'keelson/notifications';
import { OpenApiModule } from 'keelson/openapi';
import { OperationsModule } from 'keelson/operations';
import { PrivacyModule } from 'keelson/privacy';
import { CustomFieldsModule, ResourcesModule } from 'keelson/resources';
import { SchedulerModule } from 'keelson/scheduler';
import { SensitiveReadsModule } from 'keelson/sensitive-reads';
import { SessionModule } from 'keelson/session';
import { UiModule } from 'keelson/ui';
import { WorkflowModule } from 'keelson/workflow';
import { migrations } from '../../../migrations/index.js';
import { ChangeRequestsModule } from './change-requests/change-requests.module.js';
import { ChecklistsModule } from './checklists/checklists.module.js';
import { CrmModule } from './crm/crm.module.js';
import { DemoModule } from './demo/demo.module.js';
import { DirectoryModule } from './directory/directory.module.js';
import { DoctorCommand } from './doctor/doctor.command.js';
import { HomeModule } from './home/home.module.js';
import { LeaveModule } from './leave/leave.module.js';
import { ShutdownsModule } from './leave/shutdowns/shutdowns.module.js';
import { operationsOptions } from './operations-settings.js';
import { PayrollModule } from './payroll/payroll.module.js';
import { PeopleModule } from './people/people.module.js';
import { keepMessages } from './privacy/messages.js';
import { privacyOptions } from './privacy/privacy-settings.js';
import { ReportsModule } from './reports/reports.module.js';
import { schedulerOptions } from './scripts/scheduler-settings.js';
import { ScriptsModule } from './scripts/scripts.module.js';
import { SetUpProgress } from './set-up/set-up-progress.js';
import { SETTINGS, type Settings } from './settings.js';
import { StartCommand } from './start.command.js';
import { signInOptions } from './users/sign-in-settings.js';
import { UsersModule } from './users/users.module.js';

/** The reference app: Keelson's modules, wired from the settings, and the app's own features. */
@Module({})
export class AppModule {
  static with(settings: Settings): DynamicModule {
    return {
      module: AppModule,
      global: true,
      imports: [
        DatabaseModule.forRoot({
          url: settings.DATABASE_URL,
          dataDir: settings.KEELSON_DATA_DIR,
          poolSize: settings.KEELSON_POOL_SIZE,
          connect: settings.role !== 'help',
        }),
        KeelsonModule.forRoot({
          secret: settings.KEELSON_SECRET,
          oldSecrets: settings.KEELSON_OLD_SECRETS,
          keyProvider: settings.KEELSON_SECRET_FILE ? keyFile(settings.KEELSON_SECRET_FILE) : undefined,
          transactionPooling: settings.KEELSON_TRANSACTION_POOLING,
        }),
        OperationsModule.forRoot(operationsOptions(settings)),
        AuditModule.forRoot(),
        MaskingModule.forRoot(),
        SensitiveReadsModule.forRoot(),
        ImportModule.forRoot(),
        // A delegate sees and decides colleagues' requests, so a service account or an outsider cannot be one.
        WorkflowModule.forRoot({
          mayDelegate: (_user, delegate) => delegate.attributes?.employeeId !== undefined,
        }),
        // Routes are matched in this order, and its `POST` takes the place of the generated one.
        ChangeRequestsModule,
        ResourcesModule.forRoot({
          pdfFonts: settings.KEELSON_PDF_FONTS,
          undoDays: settings.KEELSON_UNDO_DAYS,
        }),
        FilesModule.forRoot(),
        OpenApiModule.forRoot(),
        ...(settings.KEELSON_MCP === 'off'
          ? []
          : [AgentsModule.forRoot({ writes: settings.KEELSON_MCP === 'write' })]),
        // The `start` command starts the worker, so that no other command runs jobs.
        JobsModule.forRoot({
          work: false,
          slots: settings.KEELSON_JOB_SLOTS,
          leaseMs: settings.KEELSON_JOB_LEASE_SECONDS * 1000,
          triggersFromStdin: settings.KEELSON_STDIN_TRIGGERS,
        }),
        CustomFieldsModule.forRoot(),
        SchedulerModule.forRoot(schedulerOptions(settings)),
        NotificationsModule.forRoot({
          smtpUrl: settings.SMTP_URL,
          from: settings.KEELSON_MAIL_FROM ?? 'Keelson <keelson@localhost>',
          mailbox: settings.NODE_ENV !== 'production',
        }),
        SessionModule.forRoot(signInOptions(settings, settings.role === 'all' || settings.role === 'web')),
        PrivacyModule.forRoot(privacyOptions(settings)),
        UiModule.forRoot({ entry: 'reference' }),

        PeopleModule,
        UsersModule,
        LeaveModule,
        DirectoryModule,
        ShutdownsModule,
        ChecklistsModule,
        PayrollModule,
        CrmModule,
        ReportsModule,
        HomeModule,
        ScriptsModule,
        DemoModule,
      ],
      providers: [
        { provide: SETTINGS, useValue: settings },
        contribute(Catalog, keepMessages),
        { provide: APP_FILTER, useClass: CatchAllFilter },
        contribute(Migration, ...migrations),
        StartCommand,
        DoctorCommand,
        SetUpProgress,
      ],
      exports: [SETTINGS],
    };
  }
}
