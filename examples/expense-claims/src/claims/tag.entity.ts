import { Length } from 'class-validator';
import { Field } from 'keelson/core';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity()
export class Tag {
  @PrimaryGeneratedColumn('uuid') id: string;
  @Field() @Column('text', { unique: true }) @Length(1, 40) name: string;
}

export const claimTags = {
  name: 'claim_tag',
  joinColumn: { name: 'claim_id' },
  inverseJoinColumn: { name: 'tag_id' },
};
