import { Module } from '@nestjs/common';
import {
  Audited,
  Field,
  type Masked,
  MaskedColumn,
  type Proposal,
  type RecordRules,
  Records,
  Resources,
  RulesFor,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { AfterTransition, type Move, StateColumn, type StateOf, workflow } from 'keelson/workflow';
import { Column, DataSource, Entity, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';

@Entity()
@Audited()
export class Supplier {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn() version: number;
  @Field() @Column('text', { unique: true }) name: string;
  @Field() @Column('text', { nullable: true }) buyer: string | null;
  @Field() @Column('text', { nullable: true }) phone: string | null;
  @Field() @MaskedColumn('last4', { nullable: true }) iban: Masked<string> | null;
}

// #region request
const approval = workflow(['submitted', 'approved', 'rejected'])
  .of<IbanChange>()
  .transition('approve', {
    from: 'submitted',
    to: 'approved',
    permission: 'iban_change.approve',
    notBy: [(change, me) => sql`${change.requestedBy} = ${me.id}`],
  })
  .transition('reject', { from: 'submitted', to: 'rejected', declines: 'approve' });

@Entity()
@Audited()
export class IbanChange {
  @PrimaryGeneratedColumn('uuid') id: string;
  @Field() @Column('uuid') supplierId: string;
  @Field() @MaskedColumn('last4', { nullable: true }) iban: Masked<string> | null;
  @Field() @Column('text') requestedBy: string;
  @StateColumn(approval) state: StateOf<typeof approval>;
}

@RulesFor(IbanChange)
export class IbanChanges implements RecordRules<IbanChange> {
  constructor(
    private readonly database: DataSource,
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly unit: UnitOfWork,
  ) {}

  async propose({ id, record, values }: Proposal): Promise<void> {
    const [supplierId, iban] = [record.id as string, values.iban as IbanChange['iban']];
    await this.database.manager.insert(IbanChange, { id, supplierId, iban, requestedBy: this.unit.actor.id });
  }

  @AfterTransition(approval, 'approve')
  apply({ record: { supplierId, iban } }: Move<typeof approval>): Promise<void> {
    return this.records.applyApproved(this.resources.of(Supplier), supplierId, { iban });
  }
}
// #endregion

// #region declaration
const suppliers = ResourcesModule.forFeature({
  entity: Supplier,
  path: 'suppliers',
  import: { key: 'name' },
  byApproval: { fields: { iban: () => true }, waitsIn: IbanChange },
  changeable: { phone: (supplier, me) => sql`${supplier.buyer} = ${me.id}` },
});

const ibanChanges = ResourcesModule.forFeature({
  entity: IbanChange,
  path: 'iban-changes',
  permissions: { create: false, update: false, delete: false },
});
// #endregion

@Module({ imports: [suppliers, ibanChanges], providers: [IbanChanges] })
export class SuppliersModule {}
