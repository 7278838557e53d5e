import { Body, Controller, Get, Module, Param, Post } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { AuditAction, AuditModule, AuditTrail } from 'keelson/audit';
import {
  Audited,
  Connections,
  KeelsonModule,
  Masked,
  MaskedColumn,
  type Money,
  MoneyColumn,
  Permission,
  Problem,
  serviceActor,
  UnitOfWork,
} from 'keelson/core';
import { DatabaseModule, Migrator } from 'keelson/database';
import { createTestDatabase, type TestDatabase } from 'keelson/testing';
import request from 'supertest';
import {
  Column,
  DataSource,
  DeleteDateColumn,
  Entity,
  ManyToOne,
  PrimaryColumn,
  PrimaryGeneratedColumn,
  type Relation,
  UpdateDateColumn,
  VersionColumn,
} from 'typeorm';

// An adopter's app, with its own tables and users, and no Keelson module but core and audit.

@Entity()
@Audited({ exclude: ['passwordHash'] })
export class Customer {
  @PrimaryGeneratedColumn() id: number;
  @VersionColumn({ default: 1 }) version: number;
  @UpdateDateColumn() updatedAt: Date;
  @DeleteDateColumn({ type: 'timestamptz' }) deletedAt: Date | null;
  @Column('text') name: string;
  @Column('text', { nullable: true }) passwordHash: string | null;
  @Column('date', { nullable: true }) since: string | null;
  @Column('json', { nullable: true }) extras: object | null;
  @Column('enum', { enum: ['basic', 'gold'], nullable: true }) tier: string | null;
  @MoneyColumn({ nullable: true }) credit: Money | null;
  @MaskedColumn('last4', { nullable: true }) iban: Masked<string> | null;
  @MaskedColumn('email', { nullable: true }) email: Masked<string> | null;
  @MaskedColumn('full', { type: 'integer', nullable: true }) score: Masked<number> | null;
}

@Entity()
@Audited()
export class Line {
  @PrimaryColumn('integer') customerId: number;
  @PrimaryColumn('text') sku: string;
  @ManyToOne(() => Customer, { onDelete: 'CASCADE' }) customer: Relation<Customer>;
  @Column('integer') quantity: number;
}

@Controller('customers')
@Permission('shop.use')
class CustomersController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly trail: AuditTrail,
  ) {}

  @Post(':id/rename')
  @AuditAction('rename', { model: 'Customer' })
  async rename(@Param('id') id: string, @Body() { name, fail }: { name: string; fail?: boolean }) {
    await this.dataSource.manager.update(Customer, id, { name });
    if (fail) throw new Problem(409, 'conflict');
  }

  @Post(':id/sync')
  @AuditAction('sync', { model: 'Customer' })
  sync(@Param('id') record: string) {
    const before = { plan: 'basic', seats: 3, iban: 'DE89370400440532013000', key: Masked.of('old key') };
    const after = { plan: 'gold', seats: 3, iban: 'DE89370400440532019999', key: Masked.of('new key') };
    this.trail.record({ kind: 'action', model: 'Customer', record, before, after });
  }

  @Post()
  async create(@Body() { name }: { name: string }) {
    const { id } = await this.dataSource.manager.save(Customer, { name });
    this.trail.noteReads('Customer', [id]);
    return { id };
  }

  @Get(':id')
  show(@Param('id') id: string) {
    this.trail.noteReads('Customer', [id]);
    return { secret: 'shown' };
  }
}

const permissions = {
  ann: ['shop.use'],
  intern: [],
  reader: ['audit.read'],
  auditor: ['audit.read', 'audit.read_values'],
};

export class Shop {
  nest: NestExpressApplication;
  database: TestDatabase;
  dataSource: DataSource;
  url: string;

  async start() {
    this.database = await createTestDatabase();
    @Module({
      imports: [
        DatabaseModule.forRoot({ ...this.database.options, entities: [Customer, Line] }),
        KeelsonModule.forRoot({
          secret: 'the secret of a shop that exists only in tests',
          actor: ({ headers: { 'x-user': name } }) =>
            name
              ? { ...serviceActor(String(name), 'browser'), permissions: new Set(permissions[String(name)]) }
              : undefined,
        }),
        AuditModule.forRoot({ sealEverySeconds: false }),
      ],
      controllers: [CustomersController],
    })
    class ShopModule {}
    this.nest = await NestFactory.create(ShopModule, { logger: false, abortOnError: false });
    this.dataSource = this.nest.get(DataSource);
    await this.dataSource.synchronize();
    await this.nest.get(Migrator).migrate();
    await this.nest.listen(0, '127.0.0.1');
    this.url = await this.nest.getUrl();
  }

  as(user: keyof typeof permissions) {
    return request.agent(this.url).set('x-user', user);
  }

  sql(text: string, values?: unknown[]): Promise<any[]> {
    return this.nest.get(Connections).query(text, values);
  }

  asAnn<Result>(work: () => Promise<Result> | Result, facts = {}) {
    return this.nest.get(UnitOfWork).run({ actor: serviceActor('ann'), facts }, work);
  }

  async newCustomer(name = 'Acme'): Promise<number> {
    return (await this.sql('INSERT INTO customer (name) VALUES ($1) RETURNING id', [name]))[0].id;
  }

  /** The entries that the work leaves, oldest first. */
  async entriesOf(work: () => PromiseLike<unknown>): Promise<any[]> {
    const [{ last }] = await this.sql('SELECT coalesce(max(id), 0) AS last FROM keelson_audit_entries');
    await work();
    return (await this.as('auditor').get(`/_keelson/audit?sort=at&limit=500&cursor=${last}`).expect(200)).body
      .items;
  }
}

export function useShop(): Shop {
  const shop = new Shop();
  beforeAll(() => shop.start());
  afterAll(async () => {
    await shop.nest?.close();
    await shop.database?.drop();
  });
  return shop;
}
