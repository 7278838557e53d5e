import { Audited, Masked, MaskedColumn } from 'keelson/core';
import { Column, DeleteDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';

// #region entity
@Entity('customers')
@Audited()
export class Customer {
  @PrimaryGeneratedColumn() id: number;
  @Column() fullName: string;
  @MaskedColumn('last4', { type: 'varchar' }) iban: Masked<string>;
  @DeleteDateColumn() deletedAt: Date | null;
}
// #endregion
