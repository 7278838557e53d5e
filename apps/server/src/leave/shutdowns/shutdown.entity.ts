import { Length } from 'class-validator';
import { Audited, Field } from 'keelson/core';
import {
  Column,
  Entity,
  Exclusion,
  JoinColumn,
  ManyToOne,
  PrimaryGeneratedColumn,
  type Relation,
  VersionColumn,
} from 'typeorm';
import { Office } from '../../people/office.entity.js';
import { LeaveType } from '../policies/leave-type.entity.js';

const halfDays = `int4range(
  (start_date - DATE '2000-01-01') * 2 + starts_at_noon::integer,
  (end_date - DATE '2000-01-01') * 2 + 2 - ends_at_noon::integer)`;
const fixed = { immutable: true };

/** Days on which an office closes. Saving it books them as leave for everyone there. */
@Entity()
@Audited()
@Exclusion('shutdown_overlap', `USING gist (office_id WITH =, ${halfDays} WITH &&) WHERE (NOT taken_back)`)
export class Shutdown {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field() @Column('text') @Length(1, 100) name: string;

  @Field(fixed) @ManyToOne(() => Office) office: Relation<Office>;
  @Column('uuid') officeId: string;

  @Field(fixed) @Column('date') startDate: string;
  @Field(fixed) @Column('date') endDate: string;
  @Field({ ...fixed, inGrid: false }) @Column('boolean', { default: false }) startsAtNoon: boolean;
  @Field({ ...fixed, inGrid: false }) @Column('boolean', { default: false }) endsAtNoon: boolean;

  @Field({ ...fixed, asCode: true })
  @ManyToOne(() => LeaveType)
  @JoinColumn({ name: 'type_code' })
  type: Relation<LeaveType>;
  @Column('text') typeCode: string;

  @Field({ readOnly: true }) @Column('boolean', { default: false }) takenBack: boolean;
}
