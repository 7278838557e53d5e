export type * from './api.js';
export { KeelsonModule } from './keelson.module.js';
export {
  type ActorHook,
  KEELSON_OPTIONS,
  type KeelsonOptions,
  type KeelsonSettings,
} from './keelson.options.js';

export { type Actor, anonymous, can, type Channel, isPermissionName, serviceActor } from './actor/actor.js';
export { actorOf, Directory, type DirectoryUser } from './actor/directory.js';

export { bilingual, Catalog } from './catalogs/catalog.js';
export { Translator } from './catalogs/translator.js';
export { humanize, snakeCase } from './catalogs/words.js';

export { AddressList, addressListOption, addressOption, isLoopback } from './http/address-list.js';
export { CallCheck, type HttpCall } from './http/admission.js';
export { isPlainData, markPresented } from './http/answers.js';
export { JsonBody, ListInput, QueryInput, queryOf } from './http/input.decorators.js';
export { callOf, requestIdOf } from './http/request-state.js';
export {
  AgentsOnly,
  CurrentActor,
  CurrentResource,
  Describe,
  DescribeUpload,
  KeelsonController,
  OwnTransactions,
  Permission,
  Public,
  Reauth,
  ResourceAccess,
  ResourceController,
  type RouteDecorator,
  SignedIn,
} from './http/route.decorators.js';
export type { Access, Route } from './http/route.js';
export { Routes } from './http/routes.js';
export { AnswerFilter } from './http/unit.interceptor.js';

export { declareColumn } from './models/declarations.js';
export {
  Audited,
  type AuditedOptions,
  Field,
  type FieldOptions,
  MaskedColumn,
  type MaskedColumnOptions,
  MoneyColumn,
  type MoneyColumnOptions,
  Sensitive,
  type SensitiveOptions,
} from './models/decorators.js';
export type { Column as ModelColumn, Field as ModelField, Model } from './models/model.js';
export { inputFields } from './models/input-fields.js';
export { Models, modelsOf } from './models/models.js';
export { type Columns, columnsOf, fromDatabase, hydrate, recordIdOf, toDatabase } from './models/rows.js';

export {
  type DatabaseFault,
  databaseFault,
  describeError,
  isDatabaseAway,
} from './problems/database-error.js';
export { CatchAllFilter } from './problems/problem.filter.js';
export { type FieldError, type MessageParams, Problem, type ProblemDetails } from './problems/problem.js';
export { Problems } from './problems/problems.js';
export { SetupError } from './problems/setup-error.js';

export {
  type ImportDeclaration,
  type ImportHandler,
  type Operation,
  ResourceDeclaration,
  type RowRule,
} from './resources/declaration.js';
export {
  type Filter,
  listLimits,
  type ListQuery,
  operatorsByKind,
  parseListQuery,
  parseSort,
  type SortTerm,
} from './resources/list-query.js';
export { Records, Transitions } from './resources/records.js';
export { ResourceGate } from './resources/resource-gate.js';
export { Resource, ROW } from './resources/resource.js';
export { Resources } from './resources/resources.js';
export { entityOfRules, RecordRules, RulesFor } from './resources/rules.js';

export { Workbook, type WorkbookCell } from './sheets/workbook.js';
export { type ThreadLimits, withXlsxPackage } from './sheets/xlsx-package.js';
export { arrayLiteral } from './sql/array-literal.js';
export { mayExceed } from './sql/money.js';
export { containsText, folded } from './sql/search.js';
export { quoteIdentifier, Sql, sql } from './sql/sql.js';

export { isCalendarDate, isInstant, isTimeZone } from './time/calendar.js';
export { Clock } from './time/clock.js';

export { type Call, CALL_SETTING, type CallFacts, type CallStart, UnitObserver } from './unit/call.js';
export { columnParsers, Connections, prepared, type Statement } from './unit/connections.js';
export { UnitOfWork } from './unit/unit-of-work.js';

export { Change } from './validation/change.js';
export { parseInput } from './validation/parse-input.js';
export { isStorableText, readKey, readValue, Refusal } from './validation/read-value.js';
export { RecordValidator, type Stored } from './validation/record-validator.js';

export { defuseFormula, restoreFormula } from './values/formula.js';
export { LAST4_MIN_LENGTH, looksMasked, MASK, MASKABLE_EMAIL, maskOf } from './values/mask.js';
export { Masked, type MaskOrigin } from './values/masked.js';
export { ERASED, Mentions } from './values/mentions.js';
export { Money } from './values/money.js';

export {
  type AsyncOptions,
  checkOptions,
  configurable,
  type ConfigurableModule,
} from './wiring/configurable.js';
export { Events, type RecordEvent, RecordListener } from './wiring/events.js';
export { contribute, contributeFrom, Contributes, ExtensionPoint } from './wiring/extension-point.js';
export { Extensions } from './wiring/extensions.js';
export {
  Command,
  type CommandInput,
  Eraser,
  type ErasureSubject,
  GeneratedSchema,
  MenuEntry,
  MetaSource,
  type Metric,
  MetricSource,
  Migration,
  ReadinessCheck,
  type RunSql,
} from './wiring/points.js';
export { Secrets } from './wiring/secrets.js';
export {
  Authenticator,
  ChangeCapture,
  Exporter,
  type ExportFile,
  ReadLog,
  ReasonGate,
  Reauthentication,
} from './wiring/services.js';
