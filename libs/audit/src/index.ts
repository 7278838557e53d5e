export type { AuditEntryJson } from './api.js';
export { AuditModule } from './audit.module.js';
export type { AuditOptions } from './audit.options.js';
export { auditPermissions } from './permissions.js';

export { AuditAction } from './trail/audit-action.js';
export { type AuditEvent, AuditTrail } from './trail/audit-trail.js';

export { type ChangeHandler, OnChange, type OnChangeOptions } from './feed/on-change.decorator.js';
export type { RecordChange } from './feed/record-change.js';

export { auditSchema } from './capture/audit-schema.js';
export { AuditVerifier } from './sealing/audit-verifier.js';

export { CreateAuditTrail1798000000001 as auditMigration } from './migrations/create-audit-trail.js';
export { CreateFeed1799000002300 as feedMigration } from './migrations/create-feed.js';
export { IndexTrailFilters1799000003400 as trailFiltersMigration } from './migrations/index-trail-filters.js';
