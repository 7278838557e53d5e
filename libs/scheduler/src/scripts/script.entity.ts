import { Max, Min } from 'class-validator';
import { Audited, Field } from 'keelson/core';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { StepJson } from '../api.js';
import { BOOKKEEPING, Runnable } from './runnable.js';

/** A task with its parameters and any further steps, under a name that a user gave it. */
@Entity('keelson_scripts')
@Audited({ exclude: BOOKKEEPING })
export class Script extends Runnable {
  @PrimaryGeneratedColumn('uuid', { name: 'id', primaryKeyConstraintName: 'keelson_scripts_pkey' })
  id: string;

  /** It never changes, since whoever scheduled the script was checked against this task's permission. */
  @Field({ immutable: true })
  @Column('text', { name: 'task' })
  task: string;

  @Field()
  @Column('jsonb', { name: 'params', default: {} })
  params: unknown;

  @Field()
  @Column('jsonb', { name: 'steps', default: [] })
  then: StepJson[];

  /** The secret parameters, encrypted. The trail says only that a column of this name has changed. */
  @Column('text', { name: 'secret', nullable: true })
  secret: string | null;

  @Field()
  @Column('integer', { name: 'attempts', default: 1 })
  @Min(1)
  @Max(5)
  attempts: number;
}
