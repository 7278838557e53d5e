import { EncryptedColumn, Field, Sensitive } from 'keelson/core';
import { Column, Entity, Index, ManyToOne, PrimaryGeneratedColumn, type Relation, Unique } from 'typeorm';
import { Employee } from '../people/employee.entity.js';
import { PayrollHandover } from './payroll-handover.entity.js';

/**
 * What one hand-over said about one person. It never changes. It is not audited, since the trail would show its
 * readers the salary and the IBAN.
 */
@Entity()
@Sensitive({ subject: 'employeeId' })
@Unique(['handoverId', 'employeeId'])
export class PayrollEntry {
  @PrimaryGeneratedColumn('uuid') id: string;

  @ManyToOne(() => PayrollHandover, { onDelete: 'CASCADE' }) handover: Relation<PayrollHandover>;
  @Column('uuid') handoverId: string;

  @ManyToOne(() => Employee) employee: Relation<Employee>;
  @Column('uuid') @Index() employeeId: string;

  /** An `Update`, as JSON. */
  @Field({ kind: 'json', personal: true }) @EncryptedColumn() content: string;
}
