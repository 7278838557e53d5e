import { Audited, Field } from 'keelson/core';
import { Column, Entity, ManyToOne, PrimaryGeneratedColumn, type Relation, Unique } from 'typeorm';
import { Office } from '../people/office.entity.js';
import { User } from '../users/user.entity.js';

/** A month that an office has closed. */
@Entity()
@Audited()
@Unique(['officeId', 'month'])
export class PayrollHandover {
  @PrimaryGeneratedColumn('uuid') id: string;

  @Field() @ManyToOne(() => Office) office: Relation<Office>;
  @Column('uuid') officeId: string;
  @Field() @Column('text') month: string;

  @Field() @ManyToOne(() => User) closedBy: Relation<User>;
  @Column('uuid') closedById: string;
  @Field() @Column('timestamptz') closedAt: Date;

  /** From then on payroll may have the file, so the month cannot be reopened. */
  @Field() @Column('timestamptz', { nullable: true }) downloadedAt: Date | null;
}
