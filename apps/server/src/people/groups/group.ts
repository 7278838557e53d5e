import { Length, MaxLength } from 'class-validator';
import { Field, folded, type Sql, sql } from 'keelson/core';
import { Column, ManyToOne, PrimaryGeneratedColumn, type Relation, VersionColumn } from 'typeorm';
import { Employee } from '../employee.entity.js';
import { Office } from '../office.entity.js';

const group = { section: 'applies_to' };

/** A record that applies to some people. Office, department and manager each narrow it; with none, it applies to all. */
export abstract class Group {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field() @Column('text') @Length(1, 100) name: string;

  @Field(group) @ManyToOne(() => Office, { onDelete: 'CASCADE' }) office?: Relation<Office>;
  @Column('uuid', { nullable: true }) officeId: string | null;

  @Field(group) @Column('text', { nullable: true }) @MaxLength(100) department: string | null;

  /** Stands for those who report to them directly. */
  @Field(group) @ManyToOne(() => Employee, { onDelete: 'CASCADE' }) manager?: Relation<Employee>;
  @Column('uuid', { nullable: true }) managerId: string | null;
}

/** A condition on the employee `person`: whether they are in the group of this row. */
export function isInGroup(row: Sql): Sql {
  return sql`(${row}.office_id IS NULL OR ${row}.office_id = person.office_id)
    AND (${row}.manager_id IS NULL OR ${row}.manager_id = person.manager_id)
    AND (${row}.department IS NULL OR ${folded(sql`${row}.department`)} = ${folded(sql`person.department`)})`;
}
