import { Module } from '@nestjs/common';
import { can, contribute, Migration, sql } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { Bank } from '../bank.js';
import { Claim } from './claim.entity.js';
import { CreateClaims1800000000000 } from './claims.migration.js';
import { Payout } from './payout.job.js';

const claims = ResourcesModule.forFeature({
  entity: Claim,
  path: 'claims',
  scope: (claim, me) => can(me, 'claim.pay') || sql`${me.id} IN (${claim.owner}, ${claim.manager})`,
  editable: (claim, me) => sql`${claim.owner} = ${me.id} AND ${claim.state} = 'draft'`,
  import: { key: 'reference' },
});

@Module({ imports: [claims], providers: [Bank, Payout, contribute(Migration, CreateClaims1800000000000)] })
export class ClaimsModule {}
