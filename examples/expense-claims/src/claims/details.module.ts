import { Module } from '@nestjs/common';
import { bilingual, Catalog, contribute, Migration } from 'keelson/core';
import { FilesModule } from 'keelson/files';
import { ResourcesModule } from 'keelson/resources';
import { ClaimTotal } from './claim-total.js';
import { AddClaimDetails1800000000001 } from './details.migration.js';
import { Tag } from './tag.entity.js';

const messages = bilingual({
  'invalid.other_currency': [
    'Use one currency for all lines.',
    'Tüm satırlarda aynı para birimini kullanın.',
  ],
});

const tags = ResourcesModule.forFeature({
  entity: Tag,
  path: 'tags',
  permissions: { read: 'claim.read', create: 'claim.create' },
});

@Module({
  imports: [tags, FilesModule.forRoot()],
  providers: [ClaimTotal, contribute(Catalog, messages), contribute(Migration, AddClaimDetails1800000000001)],
})
export class DetailsModule {}
