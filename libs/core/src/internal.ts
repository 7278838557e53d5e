// What other libs use. The package does not export this entry, so it can change in any release.
export { KEELSON_OPTIONS, type KeelsonSettings } from './keelson.options.js';
export { anonymous, isPermissionName } from './actor/actor.js';
export { displayNamesOf } from './actor/display-names.js';
export { localesOf } from './catalogs/translator.js';
export { humanize, snakeCase } from './catalogs/words.js';
export { decrypt, encrypt } from './encryption/aes-gcm.js';
export { Cipher } from './encryption/cipher.js';
export {
  CIPHERTEXT_PREFIX,
  decryptText,
  isCiphertext,
  keyIdIn,
  keyIdSql,
  maskInSql,
} from './encryption/ciphertext.js';
export { type EncryptionChange, encryptionChanges } from './encryption/column-changes.js';
export {
  encryptedColumnsIn,
  encryptionOf,
  type EntityCipherColumn,
  giveSecrets,
  plainTextOf,
  storedTextOf,
} from './encryption/encrypted-columns.js';
export { installedCipherColumns } from './encryption/encryption-schema.js';
export { type Batch, inSlices, rewriteColumn } from './encryption/rewrite-column.js';
export {
  ColumnStore,
  countByKey,
  encryptedColumns,
  EncryptedStore,
  IS_ROTATING,
  ROTATING_SETTING,
  PLAIN,
  reencrypt,
} from './keys/encrypted-store.js';
export type { Key } from './keys/key.js';
export { Secrets } from './keys/secrets.js';
export type { FileLimits } from './files/file-column.js';
export { contentOf } from './files/file-store.js';
export { discardRest, sendChunks } from './http/streams.js';
export { onHttpAdapter } from './http/on-http-adapter.js';
export { isPlainData, markPresented } from './http/presented.js';
export { queryOf } from './http/input.decorators.js';
export { callOf, requestIdOf } from './http/request-state.js';
export {
  CurrentResource,
  DescribeUpload,
  isKeelsons,
  KeelsonController,
  ResourceAccess,
  ResourceController,
  type RouteDecorator,
} from './http/route.decorators.js';
export type { Access, Route } from './http/route.js';
export { Routes } from './http/routes.js';
export { ResponseInterceptor } from './http/unit.interceptor.js';
export { Idempotency, MAX_KEY_LENGTH } from './idempotency/idempotency.js';
export { takesIdempotencyKey } from './idempotency/idempotent-routes.js';
export { type Read, ReadRecorder } from './idempotency/replay-guard.js';
export { declareColumn, declaredColumns } from './models/declarations.js';
export { isCollection, linksNamed, MAX_ITEMS, pathInRows } from './models/collections.js';
export type {
  Collection,
  Column as ModelColumn,
  Field as ModelField,
  LinksField,
  RowsField,
} from './models/model.js';
export { driverOf } from './models/driver.js';
export { modelsOf } from './models/models.js';
export { columnsOf, encryptAhead, fromDatabase, recordIdOf, toDatabase } from './models/rows.js';
export {
  type DatabaseFault,
  databaseFault,
  describeError,
  isDatabaseAway,
  isLockTimeout,
} from './problems/database-error.js';
export { errorCodeOf } from './problems/error-code.js';
export { MAX_FIELD_ERRORS, type ProblemDetails } from './problems/problem.js';
export {
  comparisons,
  type Filter,
  listLimits,
  operatorsByKind,
  pageOf,
  parseListQuery,
  parseSort,
  type SortTerm,
} from './resources/list-query.js';
export { Transitions } from './resources/records.js';
export { ErasedRows } from './resources/erased-rows.js';
export { ROW } from './resources/resource.js';
export { entityOfRules } from './resources/rules.js';
export { folded } from './sql/search.js';
export { quoteIdentifier } from './sql/sql.js';
export { isInstant, isTimeZone } from './time/calendar.js';
export { CALL_SETTING, type CallFacts, type CallStart } from './unit/call.js';
export { SET_TEXT_FORMATS } from './unit/text-formats.js';
export { columnParsers, type Statement } from './unit/connections.js';
export { KeyedQueue } from './unit/keyed-queue.js';
export { TransactionSlots } from './unit/transaction-slots.js';
export { parseInput } from './validation/parse-input.js';
export { isStorableInteger, isStorableText, jsonError } from './validation/storable.js';
export { DAMAGED, LAST4_MIN_LENGTH, looksMasked, MASK, MASKABLE_EMAIL, maskOf } from './values/mask.js';
export { originalOf, rawOf } from './values/masked.js';
export {
  type AsyncOptions,
  configurable,
  type ConfigurableModule,
  isKeelsonModule,
} from './wiring/configurable.js';
export { contributeFrom, Contribution } from './wiring/extension-point.js';
export {
  CommandGuard,
  GeneratedSchema,
  type RunSql,
  type TextPlace,
  type RecordText,
} from './wiring/points.js';
export { ChangeCapture, OneOffCommand, ReasonGate, Reauthentication } from './wiring/services.js';
export { inBatches, ROWS_PER_STATEMENT } from './unit/batches.js';
export {
  addedColumns,
  describeAdded,
  type FieldDefinition,
  setAdded,
  storedFields,
} from './models/added-fields.js';
export { assignmentsOf, columnSql, realValues } from './models/column-sql.js';
export { SharedWrite } from './unit/shared-write.js';
export { dropFunctionsSql } from './sql/drop-functions.js';
export { foldHeading, foldName } from './values/fold.js';
