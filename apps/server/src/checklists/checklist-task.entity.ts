import { Length } from 'class-validator';
import { Audited, Field, Sensitive } from 'keelson/core';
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
import { type Kind, kinds, type Owner, owners } from './kinds.js';
import { taskFlow } from './task-flow.js';

/** One line of a person's checklist. */
@Entity()
@Audited()
@Sensitive({ subject: 'employeeId' })
@Index(['state', 'dueDate'])
export class ChecklistTask {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field({ personal: true }) @Column('text') @Length(1, 200) title: string;

  @Field({ immutable: true })
  @ManyToOne(() => Employee, { onDelete: 'CASCADE' })
  employee: Relation<Employee>;
  @Column('uuid') @Index() employeeId: string;

  @Field({ immutable: true, choices: kinds }) @Column('text') kind: Kind;
  /** The first or last day that it belongs to. Someone who is hired again has several. */
  @Field({ readOnly: true, personal: true, inGrid: false }) @Column('date') eventDate: string;
  @Field() @Column('date') dueDate: string;

  @Field({ choices: owners }) @Column('text', { default: 'hr' }) owner: Owner;
  @Field() @ManyToOne(() => Employee, { onDelete: 'SET NULL' }) colleague?: Relation<Employee>;
  @Column('uuid', { nullable: true }) @Index() colleagueId: string | null;

  @StateColumn(taskFlow) state: StateOf<typeof taskFlow>;

  /** The line of a template that it was copied from. */
  @Column('uuid', { nullable: true }) itemId: string | null;
}
