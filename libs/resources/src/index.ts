export { QueryGuard } from './query/query-guard.js';
export { Action, type ActionHandler, type ActionOptions } from './actions/action.decorator.js';
export { ResourcesModule } from './resources.module.js';
export type { ResourcesOptions } from './resources.options.js';
export { CreateImportHistory1799000002100 as resourcesMigration } from './migrations/create-import-history.js';
export { CustomFieldsModule } from './custom/custom-fields.module.js';
export { CreateCustomFields1799000002600 as customFieldsMigration } from './migrations/create-custom-fields.js';
