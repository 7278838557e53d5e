import { Module, type NestModule } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR, ApplicationConfig, DiscoveryModule } from '@nestjs/core';
import { BootCheck } from './boot-check.js';
import { Translator } from './catalogs/translator.js';
import { Admission } from './http/admission.js';
import { IdentityGuard } from './http/identity.guard.js';
import { Routes } from './http/routes.js';
import { UnitInterceptor } from './http/unit.interceptor.js';
import { coreMigrations } from './idempotency/create-idempotency-keys.js';
import { Idempotency } from './idempotency/idempotency.js';
import { IdempotentRoutes } from './idempotency/idempotent-routes.js';
import { KeyStore } from './idempotency/key-store.js';
import { ReplayGuard } from './idempotency/replay-guard.js';
import { KEELSON_OPTIONS, type KeelsonOptions, keelsonOptions } from './keelson.options.js';
import { Models } from './models/models.js';
import { ProblemFilter, RefusalFilter } from './problems/problem.filter.js';
import { Problems } from './problems/problems.js';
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
import { contribute } from './wiring/extension-point.js';
import { Extensions } from './wiring/extensions.js';
import { Migration } from './wiring/points.js';
import { Secrets } from './wiring/secrets.js';

const services = [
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
  Secrets,
  TransactionSlots,
  Translator,
  UnitOfWork,
];

/** The module that every other Keelson module needs. It uses the app's TypeORM data source. */
@Module({
  imports: [DiscoveryModule],
  providers: [
    ...services,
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
  exports: services,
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
