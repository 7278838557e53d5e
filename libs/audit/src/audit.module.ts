import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { Catalog, contribute, MenuEntry, Migration } from 'keelson/core';
import { DataSource } from 'typeorm';
import {
  ChangeCapture,
  configurable,
  contributeFrom,
  GeneratedSchema,
  ReadRecorder,
} from '../../core/src/internal.js';
import { AccessLog } from './access/access-log.js';
import { PastRecords } from './access/past-records.js';
import { Amendments } from './amending/amendments.js';
import { TrailEraser } from './amending/trail-eraser.js';
import { TrailMasker } from './amending/trail-masker.js';
import { TrailPruner } from './amending/trail-pruner.js';
import { AUDIT_OPTIONS, type AuditOptions, auditOptions } from './audit.options.js';
import { Triggers } from './capture/triggers.js';
import { ChangeFeed } from './feed/change-feed.js';
import { Consumers } from './feed/consumers.js';
import { Delivery } from './feed/delivery.js';
import { FeedStatus } from './feed/feed-status.js';
import { KnownRecords } from './feed/known-records.js';
import { Positions } from './feed/positions.js';
import { auditMessages } from './messages.js';
import { CreateAuditTrail1798000000001 } from './migrations/create-audit-trail.js';
import { CreateFeed1799000002300 } from './migrations/create-feed.js';
import { IndexTrailFilters1799000003400 } from './migrations/index-trail-filters.js';
import { auditPermissions } from './permissions.js';
import { AuditMetaSource } from './reading/audit-meta.js';
import { AuditController } from './reading/audit.controller.js';
import { RecordAccess } from './reading/record-access.js';
import { EntryLabeller } from './reading/entry-labeller.js';
import { EntryPresenter } from './reading/entry-presenter.js';
import { HistoryController } from './reading/history.controller.js';
import { TrailExport } from './reading/trail-export.js';
import { TrailReader } from './reading/trail-reader.js';
import { TrailSearch } from './reading/trail-search.js';
import { UserNames } from './reading/user-names.js';
import { VisibleLinks } from './reading/visible-links.js';
import { ChainStore } from './rotation/chain-store.js';
import { TrailValuesStore } from './rotation/trail-values-store.js';
import { AuditVerifier } from './sealing/audit-verifier.js';
import { ChainKeys } from './sealing/chain-keys.js';
import { AnchorCommand, VerifyCommand } from './sealing/chain.commands.js';
import { ChainController } from './sealing/chain.controller.js';
import { Chain } from './sealing/chain.js';
import { Sealer } from './sealing/sealer.js';
import { AuditedActions } from './trail/audit-action.js';
import { AuditTrail } from './trail/audit-trail.js';
import { CallLogger } from './trail/call-logger.js';
import { EncryptedValues } from './trail/encrypted-values.js';
import { EntryWriter } from './trail/entry-writer.js';
import { Notebook } from './trail/notebook.js';
import { RepeatedReads } from './trail/repeated-reads.js';

const services = [
  AccessLog,
  AuditTrail,
  AuditVerifier,
  EncryptedValues,
  KnownRecords,
  PastRecords,
  TrailEraser,
  TrailMasker,
  TrailPruner,
];
const writing = [AuditedActions, CallLogger, EntryWriter, Notebook];
const reading = [
  AuditMetaSource,
  RecordAccess,
  EntryLabeller,
  EntryPresenter,
  VisibleLinks,
  TrailExport,
  TrailReader,
  TrailSearch,
  UserNames,
];
const sealing = [Amendments, AnchorCommand, Chain, ChainKeys, Sealer, VerifyCommand];
const feed = [ChangeFeed, Consumers, Delivery, FeedStatus, Positions];
const rotation = [TrailValuesStore, ChainStore];

/** Keeps the trail: who changed, saw and exported what. */
@Module({
  imports: [DiscoveryModule],
  controllers: [AuditController, ChainController, HistoryController],
  providers: [
    ...services,
    ...writing,
    ...reading,
    ...sealing,
    ...feed,
    ...rotation,
    { provide: ChangeCapture, useClass: Triggers },
    contributeFrom(GeneratedSchema, [DataSource], (dataSource: DataSource) => [new Triggers(dataSource)]),
    { provide: ReadRecorder, useClass: RepeatedReads },
    contribute(Catalog, auditMessages),
    contribute(
      Migration,
      CreateAuditTrail1798000000001,
      CreateFeed1799000002300,
      IndexTrailFilters1799000003400,
    ),
    contribute(MenuEntry, {
      name: 'audit',
      path: '/audit',
      section: 'oversight',
      icon: 'history',
      order: 200,
      permission: auditPermissions.read,
    }),
  ],
  exports: services,
})
export class AuditModule extends configurable<AuditOptions>(AUDIT_OPTIONS, auditOptions) {}
