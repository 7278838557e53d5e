import { Module, type NestModule } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR, ApplicationConfig, DiscoveryModule } from '@nestjs/core';
import { DataSource } from 'typeorm';
import { BootCheck } from './boot-check.js';
import { Translator } from './catalogs/translator.js';
import { coreMigrations } from './core-migrations.js';
import { encryptedColumnsIn } from './encryption/encrypted-columns.js';
import { CipherTriggers } from './encryption/encryption-schema.js';
import { Admission } from './http/admission.js';
import { IdentityGuard } from './http/identity.guard.js';
import { Routes } from './http/routes.js';
import { UnitInterceptor } from './http/unit.interceptor.js';
import { Idempotency } from './idempotency/idempotency.js';
import { IdempotentRoutes } from './idempotency/idempotent-routes.js';
import { KeyStore } from './idempotency/key-store.js';
import { ReplayGuard } from './idempotency/replay-guard.js';
import { KEELSON_OPTIONS, type KeelsonOptions, keelsonOptions } from './keelson.options.js';
import { EncryptedStore, EntityColumnStore } from './keys/encrypted-store.js';
import { KeyCheck } from './keys/key-check.js';
import { KeyRotation } from './keys/key-rotation.js';
import { KeysRotateCommand, KeysStatusCommand } from './keys/keys.commands.js';
import { Secrets } from './keys/secrets.js';
import { Models } from './models/models.js';
import { ProblemFilter, RefusalFilter } from './problems/problem.filter.js';
import { Problems } from './problems/problems.js';
import { Batches } from './progress/batches.js';
import { ProgressController } from './progress/progress.controller.js';
import { Effects } from './resources/effects.js';
import { ResourceGate } from './resources/resource-gate.js';
import { Resources } from './resources/resources.js';
import { TableCheck } from './table-check.js';
import { Clock } from './time/clock.js';
import { Connections } from './unit/connections.js';
import { TextFormatCheck } from './unit/text-formats.js';
import { TransactionSlots } from './unit/transaction-slots.js';
import { UnitOfWork } from './unit/unit-of-work.js';
import { configurable } from './wiring/configurable.js';
import { Events } from './wiring/events.js';
import { contribute, contributeFrom } from './wiring/extension-point.js';
import { Extensions } from './wiring/extensions.js';
import { GeneratedSchema, Migration } from './wiring/points.js';

const services = [
  Batches,
  Clock,
  Connections,
  Effects,
  Events,
  Extensions,
  Idempotency,
  Models,
  Problems,
  ResourceGate,
  Resources,
  Routes,
  TransactionSlots,
  Translator,
  UnitOfWork,
];

/** The module that every other Keelson module needs. It uses the app's TypeORM data source. */
@Module({
  imports: [DiscoveryModule],
  controllers: [ProgressController],
  providers: [
    ...services,
    { provide: Secrets, inject: [KEELSON_OPTIONS], useFactory: Secrets.load },
    ...[KeyCheck, KeyRotation, KeysRotateCommand, KeysStatusCommand, CipherTriggers],
    contributeFrom(GeneratedSchema, [DataSource], (dataSource: DataSource) => [
      new CipherTriggers(dataSource),
    ]),
    contributeFrom(EncryptedStore, [DataSource, Secrets], (dataSource: DataSource, secrets: Secrets) =>
      encryptedColumnsIn(dataSource).map((column) => new EntityColumnStore(secrets, column)),
    ),
    Admission,
    BootCheck,
    TableCheck,
    TextFormatCheck,
    IdempotentRoutes,
    KeyStore,
    ReplayGuard,
    RefusalFilter,
    contribute(Migration, ...coreMigrations),
    { provide: APP_GUARD, useClass: IdentityGuard },
    { provide: APP_INTERCEPTOR, useClass: UnitInterceptor },
    { provide: APP_FILTER, useClass: ProblemFilter },
  ],
  exports: [...services, Secrets],
})
export class KeelsonModule
  extends configurable<KeelsonOptions>(KEELSON_OPTIONS, keelsonOptions)
  implements NestModule
{
  constructor(
    private readonly config: ApplicationConfig,
    private readonly refusals: RefusalFilter,
  ) {
    super();
  }

  /** Nest tries the last global filter first, and calls this after the app's `useGlobalFilters`. */
  configure(): void {
    this.config.addGlobalFilter(this.refusals);
  }
}
