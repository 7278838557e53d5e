import { MaxLength } from 'class-validator';
import { Audited, EncryptedColumn, Field, FileColumn, type FileJson, Sensitive } from 'keelson/core';
import { StateColumn, type StateOf } from 'keelson/workflow';
import {
  Check,
  Column,
  Entity,
  Exclusion,
  Index,
  JoinColumn,
  ManyToOne,
  PrimaryGeneratedColumn,
  type Relation,
  VersionColumn,
} from 'typeorm';
import { Employee } from '../../people/employee.entity.js';
import { scans } from '../../people/file-types.js';
import { employeeIdOf } from '../access.js';
import { LeaveType } from '../policies/leave-type.entity.js';
import { Shutdown } from '../shutdowns/shutdown.entity.js';
import { leaveFlow } from './leave-flow.js';
import { holdingDates } from './states.js';

const halfDays = `int4range(
  (start_date - DATE '2000-01-01') * 2 + starts_at_noon::integer,
  (end_date - DATE '2000-01-01') * 2 + 2 - ends_at_noon::integer)`;
const shortening = { section: 'shortening', readOnly: true, inGrid: false };

@Entity()
// A recount in the trail would show when sickness was reported over leave.
@Audited({ exclude: ['sickness', 'confirmedByHr', 'released', 'days', 'spellDays', 'payEndsOn'] })
@Sensitive({ subject: 'employeeId' })
@Index(['employeeId', 'startDate'])
@Index(['state', 'endDate'])
@Index(['startDate', 'id'])
@Check('leave_request_end', 'end_date IS NOT NULL OR sickness')
@Exclusion(
  'leave_request_overlap',
  `USING gist (employee_id WITH =, (sickness::integer) WITH =, ${halfDays} WITH &&)
  WHERE (state IN ('${holdingDates.join("', '")}'))`,
)
export class LeaveRequest {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field({ immutable: true, default: employeeIdOf }) @ManyToOne(() => Employee) employee: Relation<Employee>;
  @Column('uuid') employeeId: string;

  @Field({ asCode: true })
  @ManyToOne(() => LeaveType)
  @JoinColumn({ name: 'type_code' })
  type: Relation<LeaveType>;
  @Column('text') typeCode: string;

  @Field() @Column('date') startDate: string;
  /** Null while sickness lasts. */
  @Field() @Column('date', { nullable: true }) endDate: string | null;
  @Field({ inGrid: false }) @Column('boolean', { default: false }) startsAtNoon: boolean;
  @Field({ inGrid: false }) @Column('boolean', { default: false }) endsAtNoon: boolean;
  /** The days that are charged. Those that count as another absence are left out. */
  @Field({ readOnly: true }) @Column('double precision') days: number;
  @StateColumn(leaveFlow) state: StateOf<typeof leaveFlow>;

  @Field({ personal: true, multiline: true })
  @EncryptedColumn({ nullable: true })
  @MaxLength(1000)
  note: string | null;

  /** The working days of this and all adjoining leave, sick days included. Null unless that is more than `days`. */
  @Field({ readOnly: true, inGrid: false }) @Column('double precision', { nullable: true }) spellDays:
    number | null;

  @Field({ inGrid: false }) @Column('boolean', { default: false }) certificateReceived: boolean;
  @Field() @FileColumn({ types: scans, maxFiles: 20 }) certificates: FileJson[] | null;
  @Field({ inGrid: false, readOnly: true }) @Column('date', { nullable: true }) payEndsOn: string | null;

  /** Whether HR entered, edited or approved this sickness. The person can then no longer take it back alone. */
  @Column('boolean', { default: false }) confirmedByHr: boolean;

  /** Why HR let it overdraw the balance. */
  @Field({ personal: true, readOnly: true, inGrid: false })
  @Column('text', { nullable: true })
  overdraftReason: string | null;

  /** Set on leave that was booked for a whole office. */
  @Field({ readOnly: true, inGrid: false, searchable: false })
  @ManyToOne(() => Shutdown, { onDelete: 'SET NULL' })
  shutdown?: Relation<Shutdown>;
  @Column('uuid', { nullable: true }) @Index({ where: 'shutdown_id IS NOT NULL' }) shutdownId: string | null;
  /** Whether such leave was cancelled by a move, and comes back if the move does not stand. */
  @Column('boolean', { default: false }) released: boolean;

  // The changed period that waits for approval.
  @Field(shortening) @Column('date', { nullable: true }) newStartDate: string | null;
  @Field(shortening) @Column('date', { nullable: true }) newEndDate: string | null;
  @Field(shortening) @Column('boolean', { nullable: true }) newStartsAtNoon: boolean | null;
  @Field(shortening) @Column('boolean', { nullable: true }) newEndsAtNoon: boolean | null;

  /** A copy of the type's, since the constraint against overlaps can read only this row. */
  @Column('boolean', { default: false }) sickness: boolean;
}
