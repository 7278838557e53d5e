import { IsIBAN, Length } from 'class-validator';
import {
  Audited,
  can,
  Field,
  type Masked,
  MaskedColumn,
  type Money,
  MoneyColumn,
  Sensitive,
  sql,
} from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { StateColumn, type StateOf, workflow } from 'keelson/workflow';
import { Column, Entity, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';

// #region claim
const claimFlow = workflow(['draft', 'submitted', 'approved', 'rejected'])
  .transition('submit', { from: 'draft', to: 'submitted', permission: 'claim.request' })
  .transition('approve', {
    from: 'submitted',
    to: 'approved',
    permission: 'claim.approve',
    notBy: ['submitter'],
  })
  .transition('reject', { from: 'submitted', to: 'rejected', declines: 'approve', comment: 'required' });

@Entity()
@Audited()
@Sensitive({ subject: 'ownerId' })
export class Claim {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn() version: number;
  @Field({ readOnly: true, default: (actor) => actor.id }) @Column('text') ownerId: string;
  @Field() @Column('text', { unique: true }) @Length(1, 40) reference: string;
  @Field() @MoneyColumn() amount: Money;
  @Field() @MaskedColumn('last4') @IsIBAN() iban: Masked<string>;
  @StateColumn(claimFlow) state: StateOf<typeof claimFlow>;
}

export const claims = ResourcesModule.forFeature({
  entity: Claim,
  path: 'claims',
  label: 'reference',
  scope: (row, actor) => can(actor, 'claim.approve') || sql`${row.ownerId} = ${actor.id}`,
  import: { key: 'reference' },
});
// #endregion
