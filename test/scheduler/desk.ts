import { AuditModule } from 'keelson/audit';
import {
  actorOf,
  Audited,
  Connections,
  contribute,
  Directory,
  type DirectoryUser,
  Field,
  KeelsonModule,
  Masked,
  MaskedColumn,
  Migration,
  Records,
  Resources,
  Sensitive,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { JobsModule } from 'keelson/jobs';
import { ResourcesModule } from 'keelson/resources';
import {
  type Limits,
  SchedulerLimits,
  SchedulerModule,
  type SchedulerOptions,
  Task,
  type TaskContext,
} from 'keelson/scheduler';
import { SensitiveReadsModule } from 'keelson/sensitive-reads';
import { drainQueue, type RunningApp, startTestApp, tickSchedules } from 'keelson/testing';
import { StateColumn, workflow, WorkflowModule } from 'keelson/workflow';
import request from 'supertest';
import { Column, Entity, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';
import { z } from 'zod';

const ticketFlow = workflow(['open', 'closed', 'dropped'])
  .transition('close', { from: 'open', to: 'closed', permission: 'ticket.update' })
  .transition('drop', { from: 'open', to: 'dropped', permission: 'ticket.update' });

@Entity()
@Audited()
export class Ticket {
  @PrimaryGeneratedColumn() id: number;
  @VersionColumn() version: number;
  @Field() @Column('text') title: string;
  @Field() @Column('boolean', { default: false }) secret: boolean;
  @StateColumn(ticketFlow) state: string;
}

/** Only those who read secrets see `rating`. Others see the contracts of the teams in `open_team`. */
@Entity()
@Audited()
@Sensitive()
export class Contract {
  @PrimaryGeneratedColumn() id: number;
  @Field() @Column('text') name: string;
  @Field() @Column('text', { default: 'red' }) team: string;
  @Field() @Column('date', { nullable: true }) ends: string | null;
  @Field() @Column('text', { nullable: true }) rating: string | null;
  @Field() @MaskedColumn('last4', { nullable: true }) iban: Masked<string> | null;
  @Column('text', { nullable: true }) internal: string | null;
}

/** It is not audited, and so is not in the change feed. */
@Entity()
export class Note {
  @PrimaryGeneratedColumn() id: number;
  @Field() @Column('text') text: string;
}

class Tickets1798000009000 {
  up = (runner) =>
    runner.query(`CREATE TABLE ticket (id serial PRIMARY KEY, version int NOT NULL, title text NOT NULL,
      secret boolean NOT NULL DEFAULT false, state text NOT NULL DEFAULT 'open');
      CREATE TABLE contract (id serial PRIMARY KEY, name text NOT NULL, team text NOT NULL DEFAULT 'red', ends date,
        rating text, iban text, internal text);
      CREATE TABLE open_team AS SELECT 'red' AS name;
      CREATE TABLE note (id serial PRIMARY KEY, text text NOT NULL)`);
  down = (runner) => runner.query('DROP TABLE ticket, contract, open_team, note');
}

/** What the tasks were called with, in order. */
export const calls: { user: string; params: unknown; context: TaskContext }[] = [];

const openParams = z.object({
  title: z.string().max(20).default('Check'),
  fail: z.enum(['masked', 'sql']).optional(),
});

@Task('tickets.open', { permission: 'ticket.automate', params: openParams })
class OpenTicket {
  constructor(
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly unit: UnitOfWork,
  ) {}

  async run(params: z.output<typeof openParams>, context: TaskContext) {
    calls.push({ user: this.unit.actor.name, params, context });
    await this.records.create(this.resources.of(Ticket), { title: params.title });
    if (params.fail === 'masked')
      throw new Error(`No bank for ${Masked.of('DE89370400440532013000', 'last4')}`);
    if (params.fail === 'sql') await this.unit.query(sql`SELECT ${'DE89370400440532013000'}::int`);
  }
}

@Task('tickets.hang', { permission: 'ticket.automate', timeoutMs: 50 })
class Hang {
  constructor(private readonly unit: UnitOfWork) {}

  async run(params: Record<string, never>, context: TaskContext) {
    calls.push({ user: this.unit.actor.name, params, context });
    await this.unit.query(`INSERT INTO ticket (version, title) VALUES (1, 'Half done')`);
    await new Promise(() => {});
  }
}

/** What `desk.note` does besides being called. */
export const noting: {
  effect?: (params: { text?: string; token?: string }, context: TaskContext) => unknown;
} = {};

const noteParams = z.object({ text: z.string().optional(), token: z.string().optional() });

@Task('desk.note', { permission: 'ticket.read', params: noteParams, secrets: ['token'] })
class NoteCall {
  constructor(private readonly unit: UnitOfWork) {}

  async run(params: z.output<typeof noteParams>, context: TaskContext) {
    calls.push({ user: this.unit.actor.name, params, context });
    await noting.effect?.(params, context);
  }
}

const seesSecrets = (actor) => actor.permissions.has('ticket.read_secret');
const tickets = [
  'contract.read',
  'note.read',
  'note.create',
  'ticket.read',
  'ticket.create',
  'ticket.update',
];
const scheduling = ['script.read', 'script.manage', 'script.run', 'schedule.manage', 'script.call_http'];
const permissions = {
  ada: [...tickets, ...scheduling, 'ticket.automate'],
  ben: [...tickets, ...scheduling, 'ticket.automate', 'ticket.read_secret'],
  noTask: [...tickets, ...scheduling],
  noScheduling: [...tickets, 'script.read', 'ticket.automate'],
};

/** A small help desk with users of its own. The header `x-user` says who calls. */
export class Desk {
  app: RunningApp;
  limits: Limits = {};
  readonly users = new Map<string, DirectoryUser & { permissions: Set<string> }>();

  async start(options?: SchedulerOptions) {
    const byName = async (name = '') => this.users.get(name);
    this.app = await startTestApp({
      imports: [
        KeelsonModule.forRoot({
          secret: 'a secret for tests, and for nothing else',
          actor: async (call) => {
            const user = await byName(call.header('x-user'));
            return user && actorOf(user, 'browser');
          },
        }),
        AuditModule.forRoot(),
        SensitiveReadsModule.forRoot(),
        WorkflowModule.forRoot(),
        ResourcesModule.forRoot(),
        ResourcesModule.forFeature({
          entity: Ticket,
          path: 'tickets',
          scope: (row, actor) => actor.permissions.has('ticket.read_secret') || sql`NOT ${row.secret}`,
        }),
        ResourcesModule.forFeature({
          entity: Contract,
          path: 'contracts',
          scope: (row, actor) => seesSecrets(actor) || sql`${row.team} IN (SELECT name FROM open_team)`,
          visible: { rating: { when: (_, actor) => seesSecrets(actor) } },
        }),
        ResourcesModule.forFeature({ entity: Note, path: 'notes' }),
        JobsModule.forRoot({ work: false }),
        SchedulerModule.forRoot(options),
      ],
      providers: [
        OpenTicket,
        Hang,
        NoteCall,
        { provide: Directory, useValue: { byName, byId: byName, withPermission: async () => [] } },
        { provide: SchedulerLimits, useValue: { current: () => this.limits } },
        contribute(Migration, Tickets1798000009000),
      ],
    });
  }

  async reset() {
    calls.length = 0;
    delete noting.effect;
    this.limits = {};
    this.app.clock.set('2027-03-22T08:30:00Z');
    for (const [name, held] of Object.entries(permissions))
      this.users.set(name, { id: name, name, displayName: name, permissions: new Set(held) });
    for (const table of [
      'job_queue',
      'job_history',
      'schedules',
      'triggers',
      'scripts',
      'script_usage',
      'saved_views',
    ])
      await this.sql(`DELETE FROM keelson_${table}`);
    for (const table of ['ticket', 'contract', 'note']) await this.sql(`DELETE FROM ${table}`);
  }

  as(user = 'ada') {
    return request.agent(this.app.url).set('x-user', user);
  }

  sql(text: string, values?: unknown[]): Promise<any[]> {
    return this.app.nest.get(Connections).query(text, values);
  }

  post(kind: string, body: object, user?: string) {
    return this.as(user).post(`/_keelson/${kind}`).send(body);
  }

  /** The record comes with its `path`. */
  async create(kind: string, body: object, user?: string) {
    const answer = await this.post(kind, { name: `My ${kind}`, ...body }, user);
    expect([answer.status, answer.body.errors]).toEqual([201, undefined]);
    return { ...answer.body, path: `/_keelson/${kind}/${answer.body.id}` };
  }

  script(body: object = {}) {
    return this.create('scripts', { task: 'tickets.open', ...body });
  }

  async schedule(body: object = {}, script: object = {}) {
    return this.create('schedules', { script: (await this.script(script)).id, cron: '0 9 * * *', ...body });
  }

  async read({ path }) {
    return (await this.as('ben').get(path).expect(200)).body;
  }

  async patch(record, changes: object, user?: string) {
    const { version } = await this.read(record);
    return this.as(user)
      .patch(record.path)
      .send({ ...changes, version });
  }

  /** Oldest first. */
  async runs({ path }) {
    return (await this.read({ path: `${path}/runs?sort=at` })).items;
  }

  async runNow(script) {
    await this.as().post(`${script.path}/run`).expect(202);
    await this.drain();
    return (await this.runs(script)).at(-1);
  }

  drain() {
    return drainQueue(this.app.nest);
  }

  async tickAt(time: string) {
    this.app.clock.set(time);
    await tickSchedules(this.app.nest);
  }

  async workAt(time: string) {
    await this.tickAt(time);
    await this.drain();
  }
}

export function useDesk(options?: () => SchedulerOptions): Desk {
  const desk = new Desk();
  beforeAll(() => desk.start(options?.()));
  beforeEach(() => desk.reset());
  afterAll(() => desk.app?.stop());
  return desk;
}
