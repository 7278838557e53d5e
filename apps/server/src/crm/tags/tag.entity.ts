import { Length } from 'class-validator';
import { Audited, Field } from 'keelson/core';
import { Column, Entity, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';

@Entity()
@Audited()
export class Tag {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field() @Column('text', { unique: true }) @Length(1, 60) name: string;
}
