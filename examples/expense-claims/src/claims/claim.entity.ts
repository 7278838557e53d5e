import { IsIBAN, Length } from 'class-validator';
import { Audited, Field, Masked, MaskedColumn, Money, MoneyColumn, Sensitive } from 'keelson/core';
import { StateColumn, type StateOf } from 'keelson/workflow';
import { Column, Entity, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';
import { FileColumn, type FileJson } from 'keelson/core'; // Added in step 11.
import { JoinTable, ManyToMany, OneToMany, type Relation } from 'typeorm'; // Added in step 11.
import { ClaimLine } from './claim-line.entity.js'; // Added in step 11.
import { claimFlow } from './claim.workflow.js';
import { claimTags, Tag } from './tag.entity.js'; // Added in step 11.

@Entity()
@Audited()
@Sensitive({ subject: 'owner' })
export class Claim {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn() version: number;
  @Field() @Column('text', { unique: true }) @Length(1, 40) reference: string;
  @Field({ computedFrom: 'lines' }) // Added in step 11.
  @Field()
  @MoneyColumn()
  amount: Money;
  @Field() @MaskedColumn('last4') @IsIBAN() iban: Masked<string>;
  @Field({ readOnly: true, default: (me) => me.id }) @Column('text') owner: string;
  @Field({ readOnly: true, default: (me) => me.attributes?.manager }) @Column('text') manager: string;
  @StateColumn(claimFlow) state: StateOf<typeof claimFlow>;
  @Field() @OneToMany(() => ClaimLine, (line) => line.claim) lines: Relation<ClaimLine>[]; // Added in step 11.
  @Field() @ManyToMany(() => Tag) @JoinTable(claimTags) tags: Tag[]; // Added in step 11.
  @Field() @FileColumn({ types: ['pdf', 'jpg', 'png'] }) receipts: FileJson[] | null; // Added in step 11.
}
