import { Length } from 'class-validator';
import { Field, Money, MoneyColumn } from 'keelson/core';
import { Column, Entity, Index, ManyToOne, PrimaryGeneratedColumn, type Relation } from 'typeorm';
import { Claim } from './claim.entity.js';

@Entity()
export class ClaimLine {
  @PrimaryGeneratedColumn('uuid') id: string;
  @ManyToOne(() => Claim, (claim) => claim.lines, { onDelete: 'CASCADE' }) claim: Relation<Claim>;
  @Column('uuid') @Index() claimId: string;
  @Column('integer') position: number;

  @Field() @Column('date') spentOn: string;
  @Field() @Column('text') @Length(1, 200) purpose: string;
  @Field() @MoneyColumn() amount: Money;
}
