// What other libs use. The package does not export this entry, so it can change in any release.
export { ActionDescriber } from './actions/action-describer.js';
export { ActionRunner } from './actions/action-runner.js';
export { Actions } from './actions/actions.js';
export type { DeclaredAction } from './actions/declared-action.js';
export { filterSchema, idSchema, inputSchema, recordSchema } from './schemas/record-schema.js';
export type { JsonSchema } from './schemas/field-schema.js';
export { pickersOf } from './collections/kinds.js';
export { inputFields } from './meta/input-fields.js';
export { readValue, Refusal } from './validation/read-value.js';
export { RecordWriter } from './writing/record-writer.js';
export { defaultOf, unnested } from './writing/statements.js';
export { StoredRecords } from './writing/stored-records.js';
export { WritingModule } from './writing/writing.module.js';
export { BYTE_ORDER_MARK, csvLines } from './sheets/csv.js';
export { defuseFormula, restoreFormula } from './sheets/formula.js';
export { Workbook, type WorkbookCell } from './sheets/workbook.js';
export { inXlsxSandbox } from './sheets/xlsx-sandbox.js';
