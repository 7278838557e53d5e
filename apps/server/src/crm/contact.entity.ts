import { IsEmail, Length, MaxLength } from 'class-validator';
import { Audited, CustomFields, Field, type Masked, MaskedColumn, Sensitive } from 'keelson/core';
import {
  Column,
  Entity,
  Index,
  JoinTable,
  ManyToMany,
  ManyToOne,
  PrimaryGeneratedColumn,
  type Relation,
  VersionColumn,
} from 'typeorm';
import { User } from '../users/user.entity.js';
import { Company } from './company.entity.js';
import { Tag } from './tags/tag.entity.js';

const identifier = { nullable: true, encrypted: true, lookup: true };

@Entity()
@Audited()
@Sensitive()
@Index(['name', 'id'])
export class Contact {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field({ personal: true }) @Column('text') @Length(1, 200) name: string;

  @Field() @ManyToOne(() => Company) company?: Relation<Company>;
  @Column('uuid', { nullable: true }) @Index() companyId: string | null;

  @Field() @MaskedColumn('email', identifier) @IsEmail() email: Masked<string> | null;
  @Field() @MaskedColumn('last4', identifier) @MaxLength(40) phone: Masked<string> | null;

  @Field({ default: (actor) => actor.id }) @ManyToOne(() => User) owner: Relation<User>;
  @Column('uuid') @Index() ownerId: string;

  @Field({ personal: true })
  @ManyToMany(() => Tag)
  @JoinTable({
    name: 'contact_tag',
    joinColumn: { name: 'contact_id' },
    inverseJoinColumn: { name: 'tag_id' },
  })
  tags: Tag[];

  @CustomFields()
  custom: object;
}
