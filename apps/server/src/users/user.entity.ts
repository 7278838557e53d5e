import { Audited, Field } from 'keelson/core';
import {
  Column,
  Entity,
  ManyToOne,
  PrimaryGeneratedColumn,
  type Relation,
  Unique,
  VersionColumn,
} from 'typeorm';
import { Employee } from '../people/employee.entity.js';
import { Office } from '../people/office.entity.js';
import { grantableRoles } from './roles.js';

export const unmatchedReasons = [
  'no_verified_email',
  'no_employee',
  'several_employees',
  'employee_taken',
] as const;
export type UnmatchedReason = (typeof unmatchedReasons)[number];

const fromProvider = { readOnly: true, personal: true };

/** Someone who can sign in. The provider says who they are; an admin says what they may do. */
@Entity('app_user')
@Audited({ exclude: ['locale', 'providerRolesAt'] })
@Unique(['issuer', 'subject'])
export class User {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field(fromProvider) @Column('text') displayName: string;
  /** What the audit trail shows, so it never changes. */
  @Field(fromProvider) @Column('text', { unique: true }) name: string;
  /** Only ever an address that the provider has verified, or that an operator has named. */
  @Field({ ...fromProvider, inGrid: false }) @Column('text', { nullable: true }) email: string | null;

  @Field() @ManyToOne(() => Employee) employee?: Relation<Employee>;
  @Column('uuid', { nullable: true, unique: true }) employeeId: string | null;

  /** Why no employee was found. While it is set, each sign-in looks again. */
  @Field({ readOnly: true, choices: unmatchedReasons, inGrid: false })
  @Column('text', { nullable: true })
  unmatched: UnmatchedReason | null;

  @Field({ choices: grantableRoles }) @Column('text', { array: true, default: [] }) roles: string[];

  /** Empty for all. A deleted office stays in the list, since taking the last one out would lift the limit. */
  @Field({ choicesFrom: () => Office }) @Column('uuid', { array: true, default: [] }) offices: string[];
  @Field({ readOnly: true, choices: grantableRoles })
  @Column('text', { array: true, default: [] })
  providerRoles: string[];
  /** When the provider changed them, so that an older JWT cannot bring a lost role back. */
  @Column('timestamptz', { nullable: true }) providerRolesAt: Date | null;

  /** The provider left the groups out of the last sign-in, so `providerRoles` may lack some. */
  @Field({ readOnly: true, inGrid: false }) @Column('boolean', { default: false }) groupsWithheld: boolean;

  @Field({ section: 'sign_in' }) @Column('boolean', { default: false }) disabled: boolean;

  /** An end date that `keelson users grant` has overruled. Any other end date ends the sign-in as usual. */
  @Field({ readOnly: true, inGrid: false }) @Column('date', { nullable: true }) ignoredEndDate: string | null;

  /** Both are null until the first sign-in. */
  @Column('text', { nullable: true }) issuer: string | null;
  @Column('text', { nullable: true }) subject: string | null;

  @Column('text', { nullable: true }) locale: string | null;
}
