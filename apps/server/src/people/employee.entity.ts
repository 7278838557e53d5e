import { ArrayNotEmpty, IsEmail, IsIBAN, Length, MaxLength } from 'class-validator';
import {
  Audited,
  CustomFields,
  Field,
  FileColumn,
  type FileJson,
  type Masked,
  MaskedColumn,
  type Money,
  Sensitive,
} from 'keelson/core';
import {
  Column,
  Entity,
  Index,
  ManyToOne,
  PrimaryGeneratedColumn,
  type Relation,
  VersionColumn,
} from 'typeorm';
import { LeavePolicy } from '../leave/policies/leave-policy.entity.js';
import { papers } from './file-types.js';
import { Office } from './office.entity.js';
import { type WorkDay, workDays } from './work-week.js';

const identifier = { nullable: true, encrypted: true, lookup: true };

const employment = { section: 'employment' };
// In a small company these single a person out, so an erasure takes them too.
const role = { ...employment, personal: true };
const contact = { section: 'contact', personal: true, inGrid: false };
const confidential = { section: 'confidential', inGrid: false };

@Entity()
@Audited({ exclude: ['enteredOn'] })
@Sensitive()
@Index(['name', 'id'])
@Index('employee_lower_staff_number', { synchronize: false })
@Index('employee_lower_email', { synchronize: false })
@Index('employee_folded_department', { synchronize: false })
export class Employee {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field({ personal: true }) @Column('text', { unique: true }) @Length(1, 40) staffNumber: string;
  @Field({ personal: true }) @Column('text') @Length(1, 200) name: string;

  @Field({ personal: true, inGrid: false })
  @Column('text', { nullable: true })
  @IsEmail()
  email: string | null;

  @Field(employment) @ManyToOne(() => Office) office: Relation<Office>;
  @Column('uuid') officeId: string;

  @Field(role) @Column('text', { nullable: true }) @MaxLength(100) department: string | null;
  @Field(role) @Column('text', { nullable: true }) @MaxLength(100) jobTitle: string | null;

  @Field(employment) @ManyToOne(() => Employee) manager?: Relation<Employee>;
  @Column('uuid', { nullable: true }) @Index() managerId: string | null;

  @Field(employment) @Column('date') hireDate: string;
  @Field({ ...employment, inGrid: false }) @Column('date', { nullable: true }) endDate: string | null;

  @Field({ ...employment, inGrid: false })
  @Column('date', { nullable: true })
  probationEndDate: string | null;

  /** The day on which the record was created. */
  @Column('date', { nullable: true }) enteredOn: string | null;

  /** The office's, when null. */
  @Field({ ...employment, inGrid: false }) @ManyToOne(() => LeavePolicy) policy?: Relation<LeavePolicy>;
  @Column('uuid', { nullable: true }) policyId: string | null;

  /** The office's, when null. */
  @Field({ ...employment, inGrid: false, choices: workDays })
  @Column('text', { array: true, nullable: true })
  @ArrayNotEmpty()
  workWeek: WorkDay[] | null;

  @Field(contact) @Column('text', { nullable: true }) @MaxLength(300) address: string | null;
  @Field(contact) @Column('text', { nullable: true }) @MaxLength(60) phone: string | null;
  @Field(contact) @Column('text', { nullable: true }) @MaxLength(300) emergencyContact: string | null;

  @Field(confidential)
  @MaskedColumn('full', { type: 'date', nullable: true })
  birthDate: Masked<string> | null;

  @Field({ ...confidential, inGrid: true })
  @MaskedColumn('last4', identifier)
  @MaxLength(60)
  nationalId: Masked<string> | null;

  @Field(confidential)
  @MaskedColumn('email', identifier)
  @IsEmail()
  privateEmail: Masked<string> | null;

  @Field(confidential)
  @MaskedColumn('last4', identifier)
  @IsIBAN()
  iban: Masked<string> | null;

  @Field(confidential)
  @MaskedColumn('full', { type: 'money', nullable: true })
  salary: Masked<Money> | null;

  @Field({ ...confidential, multiline: true })
  @MaskedColumn('full', { nullable: true, encrypted: true })
  @MaxLength(5000)
  notes: Masked<string> | null;

  @Field() @FileColumn({ types: papers }) documents: FileJson[] | null;

  @CustomFields() custom: object;
}
