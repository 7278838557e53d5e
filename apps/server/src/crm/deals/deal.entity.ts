import { Length, Max, Min } from 'class-validator';
import { Audited, Field, type Money, MoneyColumn } from 'keelson/core';
import { StateColumn, type StateOf } from 'keelson/workflow';
import {
  Column,
  Entity,
  Index,
  ManyToOne,
  OneToMany,
  PrimaryGeneratedColumn,
  type Relation,
  VersionColumn,
} from 'typeorm';
import { User } from '../../users/user.entity.js';
import { Company } from '../company.entity.js';
import { Contact } from '../contact.entity.js';
import { DealLine } from './deal-line.entity.js';
import { dealFlow } from './deal.workflow.js';

@Entity()
@Audited()
@Index(['stage', 'closeDate'])
export class Deal {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field() @Column('text') @Length(1, 200) title: string;

  @Field() @ManyToOne(() => Company) company: Relation<Company>;
  @Column('uuid') @Index() companyId: string;

  @StateColumn(dealFlow) stage: StateOf<typeof dealFlow>;

  /** The list price. */
  @Field({ computedFrom: 'lines' }) @MoneyColumn() amount: Money;

  /** In percent. PostgreSQL's exact numbers load as text. */
  @Field()
  @Column('numeric', { precision: 5, scale: 2, default: 0 })
  @Min(0)
  @Max(100)
  discount: number | string;

  @Field({ readOnly: true }) @MoneyColumn() netAmount: Money;

  /** The expected day while the deal is open, and then the day on which it was won or lost. */
  @Field() @Column('date', { nullable: true }) closeDate: string | null;
  /** While the deal is lost, the close date that it had before. Reopening brings it back. */
  @Column('date', { nullable: true }) expectedCloseDate: string | null;

  @Field({ default: (actor) => actor.id }) @ManyToOne(() => User) owner: Relation<User>;
  @Column('uuid') @Index() ownerId: string;

  @Field({ inGrid: false }) @ManyToOne(() => Contact, { onDelete: 'SET NULL' }) contact?: Relation<Contact>;
  @Column('uuid', { nullable: true }) @Index() contactId: string | null;

  @Field() @OneToMany(() => DealLine, (line) => line.deal) lines: Relation<DealLine>[];
}
