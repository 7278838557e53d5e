import { Controller, Get, Module, Param } from '@nestjs/common';
import { Length } from 'class-validator';
import {
  Audited,
  can,
  type Change,
  Field,
  type Masked,
  MaskedColumn,
  type Money,
  MoneyColumn,
  Permission,
  type RecordRules,
  RulesFor,
  sql,
} from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { Screen } from 'keelson/sensitive-reads';
import { Column, Entity, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';

// #region declaration
@Entity()
@Audited()
export class Asset {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn() version: number;
  @Field() @Column('text', { unique: true }) @Length(1, 40) tag: string;
  @Field({ default: (actor) => actor.id }) @Column('text') holder: string;
  @Field() @Column('date') boughtOn: string;
  @Field() @Column('date', { nullable: true }) retiredOn: string | null;
  @Field() @MoneyColumn() price: Money;
}

const assets = ResourcesModule.forFeature({
  entity: Asset,
  path: 'assets',
  scope: (row, actor) => can(actor, 'asset.read_all') || sql`${row.holder} = ${actor.id}`,
});
// #endregion

// #region rules
@RulesFor(Asset)
export class AssetRules implements RecordRules<Asset> {
  check(changes: readonly Change<Asset>[]): void {
    for (const change of changes) {
      const { boughtOn, retiredOn } = change.after;
      // The message is `invalid.retired_before_bought` in the catalog.
      if (retiredOn && retiredOn < boughtOn) change.reject('retiredOn', 'retired_before_bought');
    }
  }
}
// #endregion

// #region masked
@Entity()
export class Payee {
  @PrimaryGeneratedColumn() id: number;
  @Field() @MaskedColumn('last4') iban: Masked<string>;
  @Field() @MaskedColumn('full', { type: 'money', permission: 'payroll.see' }) rate: Masked<Money>;
}
// #endregion

// #region screen
@Controller('pay-gap')
@Screen({ sensitive: true, reason: true })
export class PayGapController {
  @Get(':year')
  @Permission('payroll.report')
  report(@Param('year') year: string): { year: string } {
    return { year };
  }
}
// #endregion

@Module({ imports: [assets], providers: [AssetRules], controllers: [PayGapController] })
export class AssetsModule {}
