import { Length, MaxLength } from 'class-validator';
import { Audited, Field, Sensitive } from 'keelson/core';
import {
  Column,
  CreateDateColumn,
  Entity,
  Index,
  ManyToOne,
  PrimaryGeneratedColumn,
  type Relation,
  VersionColumn,
} from 'typeorm';
import { User } from '../../users/user.entity.js';
import { Company } from '../company.entity.js';
import { Contact } from '../contact.entity.js';
import { Deal } from '../deals/deal.entity.js';

const kinds = ['note', 'call', 'task'] as const;
const about = { section: 'about' };

/** A note, a call or a task, about a company, a contact or a deal. */
@Entity()
@Audited()
@Sensitive({ subject: 'contactId' })
export class Activity {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field({ personal: true }) @Column('text') @Length(1, 200) subject: string;
  @Field({ choices: kinds }) @Column('text', { default: 'note' }) kind: (typeof kinds)[number];

  @Field({ personal: true, multiline: true })
  @Column('text', { nullable: true })
  @MaxLength(10_000)
  details: string | null;

  @Field() @Column('date', { nullable: true }) dueDate: string | null;
  @Field() @Column('boolean', { default: false }) done: boolean;

  @Field({ default: (actor) => actor.id }) @ManyToOne(() => User) owner: Relation<User>;
  @Column('uuid') @Index() ownerId: string;

  @Field({ inGrid: false }) @CreateDateColumn({ type: 'timestamptz' }) @Index() createdAt: Date;

  @Field(about) @ManyToOne(() => Company) company?: Relation<Company>;
  @Column('uuid', { nullable: true }) @Index() companyId: string | null;

  @Field({ ...about, inGrid: false })
  @ManyToOne(() => Contact, { onDelete: 'CASCADE' })
  contact?: Relation<Contact>;
  @Column('uuid', { nullable: true }) @Index() contactId: string | null;

  @Field({ ...about, inGrid: false }) @ManyToOne(() => Deal, { onDelete: 'SET NULL' }) deal?: Relation<Deal>;
  @Column('uuid', { nullable: true }) @Index() dealId: string | null;
}
