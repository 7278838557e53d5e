import {
  Audited,
  EncryptedColumn,
  Field,
  KeelsonModule,
  type KeyProvider,
  type Masked,
  MaskedColumn,
} from 'keelson/core';
import { Entity, PrimaryGeneratedColumn } from 'typeorm';

// #region entity
@Entity()
@Audited()
export class Patient {
  @PrimaryGeneratedColumn() id: number;
  @Field() @MaskedColumn('last4', { encrypted: true, lookup: true, unique: true }) taxId: Masked<string>;
  @Field() @MaskedColumn('last4', { encrypted: true }) iban: Masked<string>;
  @Field({ multiline: true }) @EncryptedColumn({ nullable: true }) findings: string | null;
}
// #endregion

declare const vault: { versionsOf(name: string): Promise<string[]> };

// #region provider
const keyProvider: KeyProvider = { secrets: () => vault.versionsOf('keelson') }; // the newest first

export const keelson = KeelsonModule.forRoot({ keyProvider });
// #endregion
