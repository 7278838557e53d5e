import { Length, Max, Min } from 'class-validator';
import { Field } from 'keelson/core';
import { Column, Entity, Index, ManyToOne, PrimaryGeneratedColumn, type Relation } from 'typeorm';
import { Employee } from '../people/employee.entity.js';
import { ChecklistTemplate } from './checklist-template.entity.js';
import { type Owner, owners } from './kinds.js';

@Entity()
export class ChecklistItem {
  @PrimaryGeneratedColumn('uuid') id: string;
  @ManyToOne(() => ChecklistTemplate, (template) => template.items, { onDelete: 'CASCADE' })
  template: Relation<ChecklistTemplate>;
  @Column('uuid') @Index() templateId: string;
  @Column('integer') position: number;

  @Field() @Column('text') @Length(1, 200) title: string;
  @Field({ choices: owners }) @Column('text', { default: 'hr' }) owner: Owner;

  @Field() @ManyToOne(() => Employee, { onDelete: 'SET NULL' }) colleague?: Relation<Employee>;
  @Column('uuid', { nullable: true }) colleagueId: string | null;

  /** Days after the first or last day. Below zero, it is due before. */
  @Field() @Column('integer', { default: 0 }) @Min(-365) @Max(365) dueDays: number;
}
