import { Audited, Field, type Masked, MaskedColumn, type Money, Sensitive } from 'keelson/core';
import { StateColumn, type StateOf } from 'keelson/workflow';
import {
  Column,
  Entity,
  Index,
  ManyToOne,
  PrimaryGeneratedColumn,
  type Relation,
  VersionColumn,
} from 'typeorm';
import { Employee } from '../people/employee.entity.js';
import { User } from '../users/user.entity.js';
import { changeFlow } from './change-flow.js';

export const reasons = [
  'own_terms',
  'own_sign_in',
  'work_email',
  'manager',
  'end_date',
  'own_details',
  'proposal',
] as const;
export type Reason = (typeof reasons)[number];

/** Each has a column of the same name below, so that its new value is masked while it waits. */
export const maskedFields = ['salary', 'birthDate', 'iban', 'nationalId', 'privateEmail'] as const;

const shown = { readOnly: true };
const confidential = { ...shown, section: 'confidential', inGrid: false };
const encrypted = { nullable: true, encrypted: true };

/** A change to a record that is made only once a second person has approved it. */
@Entity()
@Audited({ exclude: ['values'] })
@Sensitive({ subject: 'employeeId' })
export class ChangeRequest {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  /** Whom it is about, even where the record to change is their policy or their office's holiday. */
  @Field(shown) @ManyToOne(() => Employee, { onDelete: 'CASCADE' }) employee: Relation<Employee>;
  @Column('uuid') @Index() employeeId: string;

  /** The change in words, without masked values. */
  @Field({ ...shown, personal: true, multiline: true, inGrid: true }) @Column('text') summary: string;
  @Field({ ...shown, inGrid: false }) @Column('date', { nullable: true }) effectiveOn: string | null;
  @Field({ ...shown, inGrid: false, choices: reasons }) @Column('text') reason: Reason;
  @StateColumn(changeFlow) state: StateOf<typeof changeFlow>;

  @Field(shown) @ManyToOne(() => User) requestedBy: Relation<User>;
  @Column('uuid') requestedById: string;
  @Field(shown) @Column('timestamptz') requestedAt: Date;

  @Field(confidential) @MaskedColumn('full', { type: 'money', ...encrypted }) salary: Masked<Money> | null;
  @Field(confidential)
  @MaskedColumn('full', { type: 'date', nullable: true })
  birthDate: Masked<string> | null;
  @Field(confidential) @MaskedColumn('last4', encrypted) iban: Masked<string> | null;
  @Field(confidential) @MaskedColumn('last4', encrypted) nationalId: Masked<string> | null;
  @Field(confidential) @MaskedColumn('email', encrypted) privateEmail: Masked<string> | null;

  /** Whether nobody in HR is free to decide. */
  @Column('boolean', { default: false }) needsAdmin: boolean;

  @Column('text') resource: string;
  /** Null for a record that is to be created. */
  @Column('uuid', { nullable: true }) recordId: string | null;
  /** By field, as the API takes them, with null in place of a masked value. Null for a deletion. */
  @Column('jsonb', { nullable: true }) values: Record<string, unknown> | null;
}

/** The values to save, with the masked ones in their places. */
export function inputOf(request: ChangeRequest): Record<string, unknown> {
  const { values, effectiveOn } = request;
  const masked = maskedFields.flatMap((name) => (request[name] ? [[name, request[name]] as const] : []));
  return { ...values, ...Object.fromEntries(masked), ...(effectiveOn && { effectiveOn }) };
}
