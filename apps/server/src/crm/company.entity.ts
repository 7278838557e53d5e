import { Length, MaxLength, Min } from 'class-validator';
import { Audited, CustomFields, Field, type Money, MoneyColumn } from 'keelson/core';
import { Column, Entity, JoinTable, ManyToMany, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';
import { Tag } from './tags/tag.entity.js';

@Entity()
@Audited()
export class Company {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn({ default: 1 }) version: number;

  @Field() @Column('text', { unique: true }) @Length(1, 200) name: string;
  @Field() @Column('text', { nullable: true }) @MaxLength(200) industry: string | null;
  @Field() @Column('text', { nullable: true }) @MaxLength(100) city: string | null;
  @Field() @Column('text', { nullable: true }) @MaxLength(100) country: string | null;
  @Field({ inGrid: false }) @Column('text', { nullable: true }) @MaxLength(20) postalCode: string | null;
  @Field() @Column('date', { nullable: true }) customerSince: string | null;
  @Field() @Column('integer', { nullable: true }) @Min(0) headcount: number | null;
  @Field() @MoneyColumn({ nullable: true }) revenue: Money | null;
  @Field({ multiline: true }) @Column('text', { nullable: true }) @MaxLength(10_000) notes: string | null;

  @Field()
  @ManyToMany(() => Tag)
  @JoinTable({
    name: 'company_tag',
    joinColumn: { name: 'company_id' },
    inverseJoinColumn: { name: 'tag_id' },
  })
  tags: Tag[];

  @CustomFields()
  custom: object;
}
