import { Length } from 'class-validator';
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
import { Office } from '../../people/office.entity.js';
import type { DayPart } from '../api.js';

@Entity()
@Audited()
@Unique(['officeId', 'date'])
export class Holiday {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field() @ManyToOne(() => Office, { onDelete: 'CASCADE' }) office: Relation<Office>;
  @Column('uuid') officeId: string;

  @Field() @Column('date') date: string;
  @Field({ choices: ['full', 'morning', 'afternoon'] }) @Column('text', { default: 'full' }) part: DayPart;
  @Field() @Column('text') @Length(1, 100) name: string;
}
