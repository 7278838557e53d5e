import { IsIBAN, Length } from 'class-validator';
import { Audited, Field, Masked, MaskedColumn, Money, MoneyColumn, Sensitive } from 'keelson/core';
import { StateColumn, type StateOf } from 'keelson/workflow';
import { Column, Entity, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';
import { claimFlow } from './claim.workflow.js';

@Entity()
@Audited()
@Sensitive({ subject: 'owner' })
export class Claim {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn() version: number;
  @Field() @Column('text', { unique: true }) @Length(1, 40) reference: string;
  @Field() @MoneyColumn() amount: Money;
  @Field() @MaskedColumn('last4') @IsIBAN() iban: Masked<string>;
  @Field({ readOnly: true, default: (me) => me.id }) @Column('text') owner: string;
  @Field({ readOnly: true, default: (me) => me.attributes?.manager }) @Column('text') manager: string;
  @StateColumn(claimFlow) state: StateOf<typeof claimFlow>;
}
