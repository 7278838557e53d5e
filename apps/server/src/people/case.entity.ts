import { Length, MaxLength } from 'class-validator';
import { Audited, EncryptedColumn, Field, Sensitive } from 'keelson/core';
import {
  Column,
  Entity,
  Index,
  ManyToOne,
  PrimaryGeneratedColumn,
  type Relation,
  VersionColumn,
} from 'typeorm';
import { Employee } from './employee.entity.js';

/** A confidential HR matter, such as a grievance. */
@Entity('hr_case')
@Audited()
@Sensitive({ subject: 'employeeId' })
export class Case {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field() @ManyToOne(() => Employee) employee: Relation<Employee>;
  @Column('uuid') @Index() employeeId: string;

  @Field({ personal: true }) @Column('text') @Length(1, 200) title: string;

  @Field({ personal: true, multiline: true })
  @EncryptedColumn({ nullable: true })
  @MaxLength(10_000)
  details: string | null;
}
