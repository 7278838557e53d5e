import { Module } from '@nestjs/common';
import { ApprovalHolds } from '../approval/approval-holds.js';
import { Proposals } from '../approval/proposals.js';
import { DeclarationCheck } from '../validation/declaration-check.js';
import { LimitedUpdates } from './limited-updates.js';
import { RecordLocks } from './record-locks.js';
import { RecordWriter } from './record-writer.js';
import { StoredRecords } from './stored-records.js';

/** The writer, apart from the routes and tables of `ResourcesModule`, which an app with workflows may do without. */
@Module({
  providers: [
    DeclarationCheck,
    RecordWriter,
    RecordLocks,
    StoredRecords,
    ApprovalHolds,
    Proposals,
    LimitedUpdates,
  ],
  exports: [RecordWriter, RecordLocks, StoredRecords, Proposals, LimitedUpdates],
})
export class WritingModule {}
