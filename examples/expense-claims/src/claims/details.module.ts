import { Module } from '@nestjs/common';
import { bilingual, Catalog, contribute, Migration } from 'keelson/core';
import { ClaimTotal } from './claim-total.js';
import { AddClaimDetails1800000000001 } from './details.migration.js';

const messages = bilingual({
  'invalid.other_currency': [
    'Use one currency for all lines.',
    'Tüm satırlarda aynı para birimini kullanın.',
  ],
});

@Module({
  providers: [ClaimTotal, contribute(Catalog, messages), contribute(Migration, AddClaimDetails1800000000001)],
})
export class DetailsModule {}
