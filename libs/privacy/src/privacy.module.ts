import { Module } from '@nestjs/common';
import { Catalog, contribute, MenuEntry, Migration } from 'keelson/core';
import { DataSource } from 'typeorm';
import { configurable, contributeFrom, ErasedRows, GeneratedSchema } from '../../core/src/internal.js';
import { AccessReport } from './access/access-report.js';
import { AccessController } from './access/access.controller.js';
import { DataFile } from './access/data-file.js';
import { RecordValues } from './access/record-values.js';
import { erasedRows } from './erasure/erased-rows.js';
import { ErasureController } from './erasure/erasure.controller.js';
import { Erasure } from './erasure/erasure.js';
import { CandidatePresenter } from './erasure/candidate-presenter.js';
import { Candidates } from './erasure/candidates.js';
import { MentionEraser } from './erasure/mention-eraser.js';
import { Receipts } from './erasure/receipts.js';
import { RecordEraser } from './erasure/record-eraser.js';
import { HoldsController } from './holds/holds.controller.js';
import { LegalHolds } from './holds/legal-holds.js';
import { DataMap } from './map/data-map.js';
import { privacyMessages } from './messages.js';
import { privacyMigrations } from './migrations/index.js';
import { Inventory } from './oversight/inventory.js';
import { OversightController } from './oversight/oversight.controller.js';
import { DeskActions } from './people/desk-action.js';
import { FormerValuesStore } from './people/former-values-store.js';
import { FormerValues } from './people/former-values.js';
import { Identifiers } from './people/identifiers.js';
import { PeopleController } from './people/people.controller.js';
import { People } from './people/people.js';
import { PersonData } from './people/person-data.js';
import { TextSearch } from './people/text-search.js';
import { privacyPermissions } from './permissions.js';
import { PrivacyMetaSource } from './privacy-meta.js';
import {
  PRIVACY_OPTIONS,
  type PrivacyOptions,
  privacyOptions,
  type PrivacySettings,
} from './privacy.options.js';
import { ExpiredRecords } from './retention/expired-records.js';
import { RetentionJob } from './retention/retention.job.js';
import { PrivacyTriggers } from './triggers/privacy-triggers.js';

const menu: MenuEntry[] = [
  {
    name: 'my-data',
    path: '/my-data',
    section: 'work',
    icon: 'eye',
    order: 90,
    permission: privacyPermissions.readOwn,
  },
  {
    name: 'privacy',
    path: '/privacy',
    section: 'oversight',
    icon: 'shield-lock',
    order: 210,
    permission: privacyPermissions.read,
  },
];

/** The privacy desk: access reports, data files, erasure, legal holds, retention and the inventory. */
@Module({
  controllers: [AccessController, ErasureController, HoldsController, OversightController, PeopleController],
  providers: [
    AccessReport,
    CandidatePresenter,
    Candidates,
    DataFile,
    RecordValues,
    DataMap,
    DeskActions,
    Erasure,
    ExpiredRecords,
    FormerValuesStore,
    FormerValues,
    Identifiers,
    Inventory,
    LegalHolds,
    MentionEraser,
    People,
    PersonData,
    PrivacyMetaSource,
    PrivacyTriggers,
    contributeFrom(
      GeneratedSchema,
      [PRIVACY_OPTIONS, DataSource],
      (options: PrivacySettings, dataSource: DataSource) => [new PrivacyTriggers(options, dataSource)],
    ),
    Receipts,
    RecordEraser,
    RetentionJob,
    TextSearch,
    contribute(Catalog, privacyMessages),
    contribute(Migration, ...privacyMigrations),
    contributeFrom(ErasedRows, [DataMap], (map: DataMap) => [erasedRows(map)]),
    contribute(MenuEntry, ...menu),
  ],
})
export class PrivacyModule extends configurable<PrivacyOptions>(PRIVACY_OPTIONS, privacyOptions, [
  'KeelsonModule',
  'AuditModule',
  'JobsModule',
]) {}
