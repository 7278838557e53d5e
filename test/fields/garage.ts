import { ArrayMinSize, Length, Min } from 'class-validator';
import {
  Audited,
  can,
  Field,
  FileColumn,
  type FileJson,
  Masked,
  MaskedColumn,
  RulesFor,
  Sensitive,
  sql,
} from 'keelson/core';
import { ImportModule } from 'keelson/import';
import { FilesModule } from 'keelson/files';
import { JobsModule } from 'keelson/jobs';
import { PrivacyModule } from 'keelson/privacy';
import { ResourcesModule } from 'keelson/resources';
import {
  Column,
  Entity,
  JoinTable,
  ManyToMany,
  ManyToOne,
  OneToMany,
  PrimaryGeneratedColumn,
  type Relation,
  VersionColumn,
} from 'typeorm';
import { Reauthentication } from '../../libs/core/src/internal.js';
import type { FixtureOptions } from '../support/fixture-app.js';

@Entity()
@Audited()
@Sensitive()
export class Driver {
  @PrimaryGeneratedColumn() id: number;
  @VersionColumn({ default: 1 }) version: number;
  @Field({ personal: true }) @Column('text') name: string;
  @Field({ personal: true }) @Column('text', { nullable: true }) email: string | null;
  @Field() @Column('text', { default: 'south' }) branch: string;
}

/** Integer keys, a row scope, and collections that only some may see. */
@Entity()
@Audited()
@Sensitive({ subject: 'driverId' })
export class Repair {
  @PrimaryGeneratedColumn() id: number;
  @VersionColumn({ default: 1 }) version: number;
  @Field() @Column('text', { unique: true }) title: string;
  @Field() @Column('text', { default: 'south' }) branch: string;
  @Field() @Column('date', { nullable: true }) closedOn: string | null;
  @Field() @ManyToOne(() => Driver) driver: Relation<Driver>;
  @Column('integer', { nullable: true }) driverId: number | null;
  @Field() @OneToMany(() => Step, (step) => step.repair) @ArrayMinSize(1) steps: Relation<Step>[];
  @Field({ personal: true }) @ManyToMany(() => Driver) @JoinTable() witnesses: Driver[];
  @Field()
  @FileColumn({ types: ['pdf', 'png', 'jpg', 'svg', 'html'], maxBytes: 300 * 1024, maxFiles: 3 })
  papers: FileJson[] | null;
  @Field() @FileColumn({ maxFiles: 1 }) photo: FileJson[] | null;
  /** Not a field. */
  @ManyToMany(() => Driver) @JoinTable({ name: 'repair_watcher' }) watchers: Driver[];
}

@Entity()
export class Step {
  @PrimaryGeneratedColumn() id: number;
  @ManyToOne(() => Repair, (repair) => repair.steps, { onDelete: 'CASCADE' }) repair: Relation<Repair>;
  @Column('integer') repairId: number;
  @Column('integer') position: number;
  @Column('text', { nullable: true }) internal: string | null;
  @Field() @Column('text') @Length(2, 80) work: string;
  @Field() @Column('integer', { default: 1 }) @Min(1) hours: number;
  @Field() @Column('timestamptz', { nullable: true }) at: Date | null;
  @Field() @MaskedColumn('last4', { nullable: true }) keyCode: Masked<string> | null;
  @Field() @ManyToOne(() => Driver) testedBy: Relation<Driver>;
  @Column('integer', { nullable: true }) testedById: number | null;
}

@RulesFor(Repair)
class RepairRules {
  check(changes) {
    for (const change of changes) {
      const hours = change.after.steps.reduce((sum, step) => sum + (step.hours ?? 1), 0);
      if (change.values.papers?.some(({ name }) => name === 'refused.pdf')) change.reject('papers', 'value');
      if (hours > 40) change.reject('steps', 'too_big', { max: 40 });
    }
  }
}

const inBranch = (row, actor) => can(actor, 'garage.everywhere') || sql`${row.branch} = 'south'`;
const isInside = (_row, actor) => can(actor, 'garage.inside');
const editing = ['read', 'create', 'update', 'delete', 'export', 'import'].map((each) => `repair.${each}`);
const mechanic = [...editing, 'driver.read', 'garage.inside'];
const chief = [...mechanic, 'garage.everywhere', 'step.key_code.unmask', 'driver.create', 'driver.delete'];

export const garage: FixtureOptions = {
  users: {
    mechanic,
    foreman: [...mechanic, 'garage.everywhere'],
    chief,
    'chief-api': chief,
    // They see repairs, and not what is inside them.
    desk: [...editing, 'driver.read', 'audit.read', 'audit.export'],
    auditor: ['repair.read', 'driver.read', 'garage.inside', 'audit.read', 'audit.export'],
    officer: [
      ...chief,
      'audit.read',
      'audit.read_values',
      'privacy.read',
      'privacy.export',
      'privacy.erase',
      'privacy.hold',
    ],
  },
  imports: [
    FilesModule.forRoot(),
    JobsModule.forRoot({ work: false }),
    ImportModule.forRoot(),
    PrivacyModule.forRoot({ retention: { records: { Repair: { from: 'closedOn', days: 30 } } } }),
    ResourcesModule.forFeature({
      entity: Driver,
      path: 'drivers',
      scope: inBranch,
      lookupBy: ['email', 'name'],
    }),
    ResourcesModule.forFeature({
      entity: Repair,
      path: 'repairs',
      import: { key: 'title' },
      scope: inBranch,
      editable: (row) => sql`${row.title} NOT LIKE 'Locked%'`,
      visible: { steps: { when: isInside }, papers: { when: isInside, shared: () => true } },
    }),
  ],
  providers: [RepairRules, { provide: Reauthentication, useValue: { require: () => undefined } }],
};
