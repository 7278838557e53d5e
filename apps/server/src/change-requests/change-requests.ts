import { randomUUID } from 'node:crypto';
import { Injectable, type Type } from '@nestjs/common';
import {
  type Change,
  Clock,
  type Hold,
  Masked,
  type Resource,
  Resources,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { AfterTransition, type Move, Workflows } from 'keelson/workflow';
import { DataSource, type QueryDeepPartialEntity } from 'typeorm';
import { changeFlow } from './change-flow.js';
import { ChangeRequest, maskedFields, type Reason } from './change-request.entity.js';
import { anyoneIsFree, hrCanDecide } from './deciders.js';
import { type Proposal, Summaries } from './summaries.js';

type Row = Record<string, unknown>;

interface Grounds {
  readonly reason: Reason;
  /** Whom the change is about. The record itself, when left out. */
  readonly employeeId?: string;
  /** The day from which it counts, if the change names none. */
  readonly from?: string;
}

/** Turns a save or a deletion into a change request. */
@Injectable()
export class ChangeRequests {
  constructor(
    private readonly dataSource: DataSource,
    private readonly resources: Resources,
    private readonly workflows: Workflows,
    private readonly summaries: Summaries,
    private readonly translator: Translator,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  /** Keeps these properties out of the save, or else the whole of it. */
  hold<Entity extends { id: string }>(
    entity: Type<Entity>,
    change: Change<Entity>,
    grounds: Grounds,
    properties?: readonly (keyof Entity & string)[],
  ): void {
    const resource = this.resourceOf(entity);
    const held = properties ?? (Object.keys(change.values) as (keyof Entity & string)[]);
    const fields = resource.fields.filter(({ column }) => (held as string[]).includes(column.property));
    const values = Object.fromEntries(
      fields.map(({ name, column }) => [name, (change.values as Row)[column.property]]),
    );
    const { locale } = this.unit.call;
    const labels = fields.map((field) => this.translator.fieldLabel(locale, field)).join(', ');
    const message = this.translator.translate(locale, `change_request.held${properties ? '_fields' : ''}`, {
      labels,
    });
    // A new record that is saved without some fields exists by the time that the request is stored.
    const proposal = (): Proposal => ({
      resource,
      record: (change.before ?? change.saved) as Row | undefined,
      values,
      effectiveOn: change.effectiveOn ?? grounds.from,
    });
    change.hold(held, this.holdOf(message, grounds, proposal));
  }

  holdDelete<Entity extends { id: string }>(entity: Type<Entity>, record: Entity, grounds: Grounds): Hold {
    const message = this.translator.translate(this.unit.call.locale, 'change_request.held_delete');
    return this.holdOf(message, grounds, () => ({ resource: this.resourceOf(entity), record }));
  }

  private holdOf(message: string, grounds: Grounds, proposal: () => Proposal): Hold {
    const id = randomUUID();
    const resource = this.resources.of(ChangeRequest).name;
    return { message, resource, id, store: () => this.submitHeld(id, grounds, proposal()) };
  }

  /** A proposed manager may not decide. Where nobody else could, the rest goes apart, so that it need not wait too. */
  private async submitHeld(id: string, grounds: Grounds, proposal: Proposal): Promise<void> {
    const { manager, ...rest } = proposal.values ?? {};
    const request = {
      employeeId: sql`${grounds.employeeId ?? proposal.record?.id}::uuid`,
      values: sql`${JSON.stringify({ manager })}::jsonb`,
      requestedById: sql`${this.unit.actor.id}::uuid`,
    };
    const isStuck = async (): Promise<boolean> =>
      (await this.unit.query(sql`SELECT WHERE ${anyoneIsFree(request, this.clock.now())}`)).length === 0;
    if (!manager || Object.keys(rest).length === 0 || !(await isStuck()))
      return this.submit(id, grounds, proposal);
    await this.submit(id, grounds, { ...proposal, values: rest });
    await this.submit(randomUUID(), grounds, { ...proposal, values: { manager } });
  }

  async submit(id: string, grounds: Grounds, proposal: Proposal): Promise<void> {
    await this.draft(id, grounds, proposal);
    await this.workflows.impose(changeFlow, id, 'submit');
  }

  async draft(id: string, grounds: Grounds, proposal: Proposal): Promise<void> {
    const { resource, record, values } = proposal;
    const recordId = (record?.id as string | undefined) ?? null;
    const employeeId = grounds.employeeId ?? recordId;
    const plain = Object.entries(values ?? {}).map(([name, value]) => [
      name,
      value instanceof Masked ? null : value,
    ]);
    const request = {
      id,
      employeeId,
      reason: grounds.reason,
      resource: resource.name,
      recordId,
      effectiveOn: proposal.effectiveOn ?? null,
      values: values ? Object.fromEntries(plain) : null,
      ...Object.fromEntries(maskedFields.map((name) => [name, values?.[name] ?? null])),
      summary: await this.summaries.of(proposal),
      needsAdmin: await this.needsAdmin(employeeId, proposal),
      requestedById: this.unit.actor.id,
      requestedAt: this.clock.now(),
    };
    await this.dataSource.manager.insert(ChangeRequest, request as QueryDeepPartialEntity<ChangeRequest>);
  }

  @AfterTransition(changeFlow, 'submit')
  async withdrawReplaced({ record }: Move<typeof changeFlow>): Promise<void> {
    for (const earlier of await this.replacedBy(record.id))
      await this.workflows.impose(changeFlow, earlier, 'withdraw');
  }

  private async needsAdmin(employeeId: string | null, { values, effectiveOn }: Proposal): Promise<boolean> {
    const { manager, office } = values ?? {};
    const request = {
      employeeId: sql`${employeeId}::uuid`,
      values: sql`${JSON.stringify({ manager, office })}::jsonb`,
      effectiveOn: sql`${effectiveOn}::date`,
      requestedById: sql`${this.unit.actor.id}::uuid`,
    };
    return (await this.unit.query(sql`SELECT WHERE ${hrCanDecide(request, this.clock.now())}`)).length === 0;
  }

  /** The requester's waiting requests that this one repeats or corrects, as when a file is imported twice. */
  private async replacedBy(id: string): Promise<string[]> {
    const rows = await this.unit.query<{ id: string }>(sql`
      SELECT old.id FROM change_request new JOIN change_request old USING (employee_id, requested_by_id, resource)
      WHERE new.id = ${id} AND old.id <> new.id AND old.state = 'submitted' AND old.effective_on IS NOT DISTINCT FROM new.effective_on
        AND old.record_id IS NOT DISTINCT FROM new.record_id
        AND (old.values IS NOT DISTINCT FROM new.values
          OR new.record_id IS NOT NULL AND new.values ?& ARRAY(SELECT jsonb_object_keys(old.values)))
      ORDER BY old.id`);
    return rows.map((row) => row.id);
  }

  private resourceOf<Entity>(entity: Type<Entity>): Resource {
    return this.resources.of(entity) as unknown as Resource;
  }
}
