import { Controller, Get, Param } from '@nestjs/common';
import { Length } from 'class-validator';
import {
  Audited,
  can,
  Field,
  ListInput,
  Masked,
  MaskedColumn,
  Money,
  MoneyColumn,
  Permission,
  ReadLog,
  Records,
  Resources,
  Sensitive,
  sql,
} from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { Screen } from 'keelson/sensitive-reads';
import {
  Column,
  DataSource,
  DeleteDateColumn,
  Entity,
  ManyToOne,
  PrimaryGeneratedColumn,
  VersionColumn,
} from 'typeorm';
import type { FixtureOptions } from '../support/fixture-app.js';

/** Integer keys, soft deletes, a row scope, and rights that differ from row to row. */
@Entity()
@Audited()
@Sensitive()
export class Patient {
  @PrimaryGeneratedColumn() id: number;
  @VersionColumn({ default: 1 }) version: number;
  @DeleteDateColumn({ type: 'timestamptz' }) deletedAt: Date | null;
  @Field() @Column('text', { unique: true }) @Length(2, 20) name: string;
  @Field() @Column('text') ward: string;
  @Field() @Column('text', { nullable: true }) doctor: string | null;
  @Field({ choices: ['flu', 'gout'] }) @Column('text', { nullable: true }) diagnosis: string | null;
  @Field() @Column('smallint', { nullable: true }) bed: number | null;
  @Field()
  @MaskedColumn('last4', { nullable: true, permission: 'patient.identify' })
  passport: Masked<string> | null;
  @Field() @MaskedColumn('full', { type: 'money', nullable: true }) debt: Masked<Money> | null;
}

@Entity()
@Audited()
export class Visit {
  @PrimaryGeneratedColumn('uuid') id: string;
  @Field() @Column('text') purpose: string;
  @Field() @ManyToOne(() => Patient) patient: Patient;
  @Column('integer') patientId: number;
  @Field() @MoneyColumn({ nullable: true }) fee: Money | null;
  @Field() @Column('timestamptz', { nullable: true }) at: Date | null;
}

@Controller('reports')
@Permission('patient.read')
export class ReportsController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly readLog: ReadLog,
    private readonly records: Records,
    private readonly resources: Resources,
  ) {}

  @Get('visits')
  async visits() {
    return {
      page: {
        rows: await this.dataSource.manager.find(Visit, {
          relations: { patient: true },
          where: { purpose: 'check-up' },
        }),
      },
    };
  }

  @Get('card/:id')
  async card(@Param('id') id: string) {
    const patient = await this.dataSource.manager.findOneByOrFail(Patient, { id: Number(id) || 1 });
    this.readLog.note('Patient', [patient.id]);
    return { holder: { document: patient.passport }, line: `Passport ${patient.passport}` };
  }

  @Get('in-bed')
  inBed(@ListInput() query) {
    const patients = this.resources.of(Patient);
    return this.records.list(patients, query, sql`${patients.columns().bed} IS NOT NULL`);
  }

  @Get('census/:ward')
  @Screen({ name: 'census', sensitive: true, reason: true })
  census() {
    return { beds: 3 };
  }
}

const staff = ['patient', 'visit'].flatMap((model) =>
  ['read', 'create', 'update', 'delete', 'export'].map((operation) => `${model}.${operation}`),
);
const chief = [...staff, 'patient.all', 'patient.identify', 'patient.debt.unmask'];

export const clinic: FixtureOptions = {
  imports: [
    ResourcesModule.forFeature({
      entity: Patient,
      path: 'patients',
      scope: (row, actor) => can(actor, 'patient.all') || sql`${row.ward} = 'east'`,
      visible: {
        diagnosis: { when: (row, actor) => can(actor, 'patient.all') || sql`${row.doctor} = ${actor.id}` },
      },
      editable: (row) => sql`${row.bed} IS DISTINCT FROM 99`,
      revealable: { passport: (row, actor) => sql`${row.doctor} = ${actor.id}` },
    }),
    ResourcesModule.forFeature({ entity: Visit, path: 'visits' }),
  ],
  controllers: [ReportsController],
  users: { chief, 'chief-api': chief, nurse: staff, 'nurse-api': staff, house: staff },
};

export const admit = `
  INSERT INTO patient (name, ward, doctor, diagnosis, bed, passport, debt) VALUES
    ('Işık', 'east', 'house', 'flu', 3, 'C900001111', '{"amount": "30.00", "currency": "EUR"}'),
    ('İpek', 'east', 'grey', 'gout', 3, 'B800002222', '{"amount": "200.00", "currency": "EUR"}'),
    ('Omar', 'east', NULL, NULL, NULL, NULL, NULL),
    ('Wanda', 'west', 'grey', 'flu', 1, 'A700003333', '{"amount": "1000.00", "currency": "EUR"}');
  INSERT INTO visit (purpose, patient_id, fee, at) VALUES
    ('check-up', 1, '{"amount": "9.50", "currency": "EUR"}', '2027-03-22T09:00:00.123456Z'),
    ('surgery', 2, '{"amount": "80.00", "currency": "TRY"}', '2027-03-22T09:00:00.123457Z'),
    ('x-ray', 4, NULL, NULL)`;
