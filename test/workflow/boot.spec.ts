import { Injectable } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditModule } from 'keelson/audit';
import { contribute, Field, KeelsonModule, ResourceDeclaration, serviceActor } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { startTestApp } from 'keelson/testing';
import { type AnyWorkflow, BeforeTransition, StateColumn, workflow, WorkflowModule } from 'keelson/workflow';
import request from 'supertest';
import { Column, DataSource, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { FixtureApp, type FixtureOptions } from '../support/fixture-app.js';

const close = { from: 'open', to: 'closed', permission: 'ticket.close' } as const;
const sound = workflow(['open', 'closed']).transition('close', close);

function declaration(flow: AnyWorkflow) {
  @Entity()
  class Ticket {
    @PrimaryGeneratedColumn() id: number;
    @Field() @Column('text') title: string;
    @StateColumn(flow) state: string;
  }
  return { entity: Ticket, path: 'tickets' };
}

const tickets = (flow: AnyWorkflow) => ResourcesModule.forFeature(declaration(flow));

async function boot(options: FixtureOptions) {
  const app = new FixtureApp();
  await app.start(options).finally(() => app.stop());
}

it('stops the boot with every mistake in a workflow, and names the entity', async () => {
  const flow = workflow(['open', 'closed', 'archived']).transition('close', {
    ...close,
    steps: [{ name: 'lead', permission: 'Lead' }],
  });
  await expect(boot({ imports: [WorkflowModule.forRoot(), tickets(flow)] })).rejects.toThrow(
    /workflow of Ticket: "close" needs "Lead".*\n.*state "archived".*\n.*Add a @VersionColumn/,
  );
});

it('stops the boot when a guard is for a workflow that no resource has', async () => {
  @Injectable()
  class Guard {
    @BeforeTransition(workflow(['lost']))
    check() {}
  }
  await expect(
    boot({ imports: [WorkflowModule.forRoot(), tickets(sound)], providers: [Guard] }),
  ).rejects.toThrow(/Guard\.check is for a workflow that no resource has/);
});

it('stops the boot when a resource has a state and the module is missing', async () => {
  await expect(boot({ imports: [tickets(sound)] })).rejects.toThrow(/Ticket.*Import WorkflowModule/);
});

it('works with only core and audit, and no directory', async () => {
  const declared = declaration(
    workflow(['open', 'closed']).transition('close', { ...close, approval: true }),
  );
  const actor = () => ({ ...serviceActor('ann'), permissions: new Set(['ticket.read', 'ticket.close']) });
  const app = await startTestApp({
    imports: [
      KeelsonModule.forRoot({ secret: 'the secret of a fixture, long enough', actor }),
      AuditModule.forRoot(),
      WorkflowModule.forRoot(),
      TypeOrmModule.forFeature([declared.entity]),
    ],
    providers: [contribute(ResourceDeclaration, declared as unknown as ResourceDeclaration)],
  });
  try {
    await app.nest
      .get(DataSource)
      .query(`CREATE TABLE ticket AS SELECT 1 AS id, 'Lamp' AS title, 'open' AS state`);
    const client = request(app.url);
    expect((await client.get('/_keelson/inbox')).body.items).toMatchObject([{ title: 'Lamp' }]);
    expect((await client.post('/api/tickets/1/transitions/close')).body).toMatchObject({
      id: 1,
      state: 'closed',
    });
    await client.get('/_keelson/delegations/people').expect(403);
  } finally {
    await app.stop();
  }
});
