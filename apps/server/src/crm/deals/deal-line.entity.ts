import { Length, Min } from 'class-validator';
import { Field, type Money, MoneyColumn } from 'keelson/core';
import { Column, Entity, Index, ManyToOne, PrimaryGeneratedColumn, type Relation } from 'typeorm';
import { Deal } from './deal.entity.js';

@Entity()
export class DealLine {
  @PrimaryGeneratedColumn('uuid') id: string;
  @ManyToOne(() => Deal, (deal) => deal.lines, { onDelete: 'CASCADE' }) deal: Relation<Deal>;
  @Column('uuid') @Index() dealId: string;
  @Column('integer') position: number;

  @Field() @Column('text') @Length(1, 200) description: string;

  /** PostgreSQL's exact numbers load as text. */
  @Field() @Column('numeric', { precision: 10, scale: 2, default: 1 }) @Min(0.01) quantity: number | string;

  /** Negative for a credit. */
  @Field() @MoneyColumn() unitPrice: Money;
}
