import { Module } from '@nestjs/common';
import { Catalog, ChangeCapture, configurable, contribute, Migration } from 'keelson/core';
import { AUDIT_OPTIONS, type AuditOptions, auditOptions } from './audit.options.js';
import { Triggers } from './capture/triggers.js';
import { auditMessages } from './messages.js';
import { CreateAuditTrail1798000000001 } from './migrations/create-audit-trail.js';
import { AuditedActions } from './trail/audit-action.js';
import { AuditTrail } from './trail/audit-trail.js';
import { CallLogger } from './trail/call-logger.js';
import { EntryWriter } from './trail/entry-writer.js';
import { Notebook } from './trail/notebook.js';

/** Keeps the trail: who changed, saw and exported what. */
@Module({
  providers: [
    AuditedActions,
    AuditTrail,
    CallLogger,
    EntryWriter,
    Notebook,
    { provide: ChangeCapture, useClass: Triggers },
    contribute(Catalog, auditMessages),
    contribute(Migration, CreateAuditTrail1798000000001),
  ],
  exports: [AuditTrail],
})
export class AuditModule extends configurable<AuditOptions>(AUDIT_OPTIONS, auditOptions) {}
