import { Injectable } from '@nestjs/common';
import { IsIBAN, Length } from 'class-validator';
import {
  Audited,
  can,
  Field,
  type Masked,
  MaskedColumn,
  type Money,
  MoneyColumn,
  Problem,
  type ResourceDeclaration,
  type RowRule,
  Sensitive,
  sql,
  UnitOfWork,
} from 'keelson/core';
import {
  AfterStep,
  AfterTransition,
  BeforeTransition,
  InboxFacts,
  type Move,
  StateColumn,
  type StateOf,
  workflow,
} from 'keelson/workflow';
import { Column, Entity, Index, PrimaryColumn, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';
import { z } from 'zod';

/** The least that a team writes. */
export const claimFlow = workflow(['draft', 'submitted', 'approved', 'rejected'])
  .transition('submit', { from: 'draft', to: 'submitted', permission: 'claim.request' })
  .transition('approve', {
    from: 'submitted',
    to: 'approved',
    permission: 'claim.approve',
    notBy: ['submitter'],
  })
  .transition('reject', {
    from: 'submitted',
    to: 'rejected',
    permission: 'claim.approve',
    comment: 'required',
  });

@Entity()
@Audited()
@Sensitive({ subject: 'ownerId' })
export class Claim {
  @PrimaryGeneratedColumn('uuid') id: string;
  @VersionColumn() version: number;
  @Column('uuid', { default: () => 'gen_random_uuid()' }) ownerId: string;
  @Field() @Column({ unique: true }) @Length(1, 40) reference: string;
  @Field() @MoneyColumn() amount: Money;
  @Field() @MaskedColumn('last4') @IsIBAN() iban: Masked<string>;
  @StateColumn(claimFlow) state: StateOf<typeof claimFlow>;
}

const isOwn: RowRule<Trip> = (trip, actor) => sql`${trip.traveller} = ${actor.id}`;
const isManager: RowRule<Trip> = (trip, actor) =>
  sql`${trip.traveller} IN (SELECT id FROM person WHERE manager = ${actor.id})`;
const isOffice: RowRule<Trip> = (_, actor) => can(actor, 'trip.oversee');

/** All the rest, on an entity with an integer key. */
export const tripFlow = workflow(['draft', 'asked', 'booked', 'refused', 'lapsed'])
  .of<Trip>()
  .transition('ask', {
    from: ['draft', 'refused'],
    to: 'asked',
    permission: 'trip.read',
    by: (trip, actor) => sql.or(isOwn(trip, actor), isOffice(trip, actor)),
    when: (trip) => sql`${trip.cost} > 0`,
    label: { en: 'Ask for it', tr: 'Talep et' },
    input: z.object({ returnOn: z.iso.date().optional(), waiver: z.string().optional() }),
    inputPermissions: { waiver: 'trip.oversee' },
  })
  .transition('approve', {
    from: 'asked',
    to: 'booked',
    permission: 'trip.approve',
    notBy: ['submitter', isOwn],
    steps: [
      { name: 'manager', assignee: isManager, alsoBy: isOffice },
      { name: 'office', permission: 'trip.oversee', when: (trip) => sql`${trip.cost} > 1000` },
    ],
  })
  .transition('refuse', { from: 'asked', to: 'refused', declines: 'approve', comment: 'required' })
  .transition('rebook', { from: 'booked', to: 'draft', system: true, onChangeOf: ['cost'] })
  .transition('lapse', { from: ['draft', 'asked'], to: 'lapsed', system: true });

@Entity()
@Audited()
export class Trip {
  @PrimaryGeneratedColumn() id: number;
  @VersionColumn() version: number;
  @Field() @Column('text') place: string;
  @Field() @Column('text') @Index() traveller: string;
  @Field() @Column('integer') cost: number;
  @Field() @Column('text', { nullable: true }) purpose: string | null;
  @Field() @Column('date', { nullable: true }) returnOn: string | null;
  @StateColumn(tripFlow) state: StateOf<typeof tripFlow>;
}

const isInvolved: RowRule<Trip> = (trip, actor) =>
  sql.or(isOwn(trip, actor), isManager(trip, actor), isOffice(trip, actor));

export const trips: ResourceDeclaration<Trip> = {
  entity: Trip,
  path: 'trips',
  scope: (trip, actor) => can(actor, 'trip.watch') || isInvolved(trip, actor),
  visible: { purpose: { when: isInvolved } },
};

@Injectable()
export class TripDesk {
  constructor(private readonly unit: UnitOfWork) {}

  @BeforeTransition(tripFlow, 'ask')
  checkPlace({ record, input, changes }: Move<typeof tripFlow, 'ask'>) {
    if (record.place === 'Atlantis') throw new Problem(422, 'no_such_place');
    changes.returnOn = input.returnOn;
  }

  @AfterStep(tripFlow)
  @AfterTransition(tripFlow, 'approve')
  async book({ record, step, complete }: Move<typeof tripFlow>) {
    await this.unit.query(sql`INSERT INTO booking VALUES (${record.id}, ${step}, ${complete})`);
    if (record.place === 'Full') throw new Problem(409, 'sold_out');
  }

  @InboxFacts(tripFlow)
  facts(records: Trip[]) {
    return records.map(({ cost }) => [{ label: 'field.Trip.cost', value: cost, warning: cost > 1000 }]);
  }
}

/** Waits for approval as soon as it exists, has no version, and is closed until the user gives a reason. */
export const memoFlow = workflow(['waiting', 'signed']).transition('sign', {
  from: 'waiting',
  to: 'signed',
  permission: 'memo.sign',
  notBy: ['submitter'],
});

@Entity()
export class Memo {
  @PrimaryGeneratedColumn() id: number;
  @Field() @Column('text') title: string;
  @Field() @Column('text', { nullable: true }) body: string | null;
  @StateColumn(memoFlow) state: StateOf<typeof memoFlow>;
}

@Entity()
export class Person {
  @PrimaryColumn('text') id: string;
  @Column('text') @Index() manager: string;
}

@Entity()
export class Booking {
  @PrimaryColumn('integer') trip: number;
  @PrimaryColumn('text') step: string;
  @Column('boolean') complete: boolean;
}
