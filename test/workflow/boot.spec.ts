import { Injectable } from '@nestjs/common';
import { Field } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { type AnyWorkflow, BeforeTransition, StateColumn, workflow, WorkflowModule } from 'keelson/workflow';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { FixtureApp, type FixtureOptions } from '../support/fixture-app.js';

const close = { from: 'open', to: 'closed', permission: 'ticket.close' } as const;
const sound = workflow(['open', 'closed']).transition('close', close);

function tickets(flow: AnyWorkflow) {
  @Entity()
  class Ticket {
    @PrimaryGeneratedColumn() id: number;
    @Field() @Column('text') title: string;
    @StateColumn(flow) state: string;
  }
  return ResourcesModule.forFeature({ entity: Ticket, path: 'tickets' });
}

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
