import { Max, Min } from 'class-validator';
import { Audited, Field, Sensitive } from 'keelson/core';
import { Column, Entity, ManyToOne, PrimaryGeneratedColumn, type Relation, VersionColumn } from 'typeorm';
import { Employee } from '../../people/employee.entity.js';
import { IsHalfDays } from '../days/is-half-days.js';

/** What a person had left at the start of a day, in the system that came before. */
@Entity()
@Audited()
@Sensitive({ subject: 'employeeId' })
export class OpeningBalance {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field({ immutable: true }) @ManyToOne(() => Employee) employee: Relation<Employee>;
  @Column('uuid', { unique: true }) employeeId: string;

  @Field() @Column('date') asOf: string;
  @Field() @Column('double precision') @Min(-366) @Max(999) @IsHalfDays() days: number;

  /** How many of the days are left from the year before. */
  @Field() @Column('double precision', { default: 0 }) @Min(0) @Max(999) @IsHalfDays() carriedOver: number;

  /** The year's entitlement when the balance was recorded, which `days` already holds. */
  @Column('double precision', { default: 0 }) includedGrant: number;
}
