import { Length, Max, MaxLength, Min } from 'class-validator';
import { Audited, Field } from 'keelson/core';
import { Column, Entity, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';
import { IsHalfDays } from '../days/is-half-days.js';

const proration = { section: 'proration', inGrid: false };
const carryOver = { section: 'carry_over' };

/** How many days people earn, and how long they keep them. See `Terms` for the meaning of each field. */
@Entity()
@Audited()
export class LeavePolicy {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field() @Column('text', { unique: true }) @Length(1, 100) name: string;
  @Field() @Column('double precision') @Min(0) @Max(366) @IsHalfDays() daysPerYear: number;
  @Field() @Column('text', { nullable: true }) @MaxLength(200) serviceSteps: string | null;

  @Field(proration) @Column('boolean', { default: true }) prorateStarters: boolean;
  @Field(proration) @Column('boolean', { default: true }) prorateLeavers: boolean;
  @Field(proration) @Column('boolean', { default: true }) proratePartTime: boolean;

  @Field(carryOver)
  @Column('double precision', { nullable: true })
  @Min(0)
  @Max(366)
  @IsHalfDays()
  carryOverLimit: number | null;

  @Field(carryOver) @Column('text', { nullable: true }) carryOverUntil: string | null;
}
