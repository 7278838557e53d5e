import './one-format.js';

export type { EffectJson, ExportFormat, FieldKind, FileJson, ListJson, RecordId, RecordJson } from './api.js';
export { effectSchema } from './api.js';
export { KeelsonModule } from './keelson.module.js';
export { type KeelsonOptions } from './keelson.options.js';

export { type Actor, can, serviceActor } from './actor/actor.js';
export { actorOf, Directory, type DirectoryUser } from './actor/directory.js';

export { bilingual, Catalog } from './catalogs/catalog.js';
export { Translator } from './catalogs/translator.js';

export { FileColumn, type FileColumnOptions } from './files/file-column.js';
export { FileStore } from './files/file-store.js';

export { CallCheck, type HttpCall } from './http/admission.js';
export { JsonBody, ListInput, QueryInput } from './http/input.decorators.js';
export {
  AgentsOnly,
  CurrentActor,
  Describe,
  isKeelsonRoute,
  OwnTransactions,
  Permission,
  Public,
  Reauth,
  Repeatable,
  ShownOnce,
  SignedIn,
} from './http/route.decorators.js';
export { coreMigrations } from './core-migrations.js';

export { decryptColumn, encryptColumn } from './encryption/convert-column.js';
export { encryptionSchema } from './encryption/encryption-schema.js';
export { keyFile, type KeyProvider } from './keys/key-provider.js';

export {
  Audited,
  CustomFields,
  EncryptedColumn,
  Field,
  type FieldOptions,
  MaskedColumn,
  MoneyColumn,
  Sensitive,
} from './models/decorators.js';
export type { Model } from './models/model.js';
export { Models } from './models/models.js';
export { type Columns, hydrate } from './models/rows.js';

export { CatchAllFilter } from './problems/problem.filter.js';
export { type FieldError, type MessageParams, Problem } from './problems/problem.js';
export { Problems } from './problems/problems.js';
export { SetupError } from './problems/setup-error.js';

export {
  type ImportHandler,
  type Operation,
  ResourceDeclaration,
  type RowRule,
} from './resources/declaration.js';
export { type Effect, Effects, type EffectSource, type NotedEffects } from './resources/effects.js';
export { type ListQuery } from './resources/list-query.js';
export { Records, type Stored } from './resources/records.js';
export { ResourceGate } from './resources/resource-gate.js';
export { Resource } from './resources/resource.js';
export { Resources } from './resources/resources.js';
export { type Proposal, RecordRules, RulesFor } from './resources/rules.js';

export { mayExceed } from './sql/money.js';
export { containsText, folded } from './sql/search.js';
export { Sql, sql } from './sql/sql.js';

export { isCalendarDate } from './time/calendar.js';
export { Clock } from './time/clock.js';

export { Batches } from './progress/batches.js';
export { type Call, UnitObserver } from './unit/call.js';
export { Connections, prepared } from './unit/connections.js';
export { UnitOfWork } from './unit/unit-of-work.js';

export { Change, type Hold } from './validation/change.js';
export { readKey } from './validation/storable.js';

export { Masked } from './values/masked.js';
export { Money } from './values/money.js';

export { checkOptions } from './wiring/configurable.js';
export { Events, type RecordEvent, RecordListener } from './wiring/events.js';
export { contribute, Contributes, ExtensionPoint } from './wiring/extension-point.js';
export { Extensions } from './wiring/extensions.js';
export {
  Command,
  type CommandInput,
  DataFileSection,
  Eraser,
  type ErasureSubject,
  type FoundText,
  MenuEntry,
  MetaSource,
  type Metric,
  MetricSource,
  Migration,
  ReadinessCheck,
} from './wiring/points.js';
export { Authenticator, Exporter, type ExportFile, ReadLog } from './wiring/services.js';
export { valueIn } from './resources/value-in.js';
