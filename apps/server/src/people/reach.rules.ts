import type { Provider, Type } from '@nestjs/common';
import { type Change, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { inReach, officesOf, reachesOffice } from './reach.js';

/** Makes the rule that keeps a user from putting a record into an office outside their limit. */
export function staysInOffices<Entity extends { officeId: string }>(entity: Type<Entity>): Provider {
  @RulesFor(entity)
  class StaysInOffices implements RecordRules<Entity> {
    constructor(private readonly unit: UnitOfWork) {}

    check(changes: readonly Change<Entity>[]): void {
      for (const change of changes) {
        const { officeId } = change.values;
        if (officeId && !reachesOffice(this.unit.actor, officeId)) change.reject('office', 'outside_offices');
      }
    }
  }
  return StaysInOffices;
}

/** Makes the rule for a record that HR keeps about a person. They can pick themselves and their reports from anywhere. */
export function staysInReach<Entity extends { employeeId: string }>(entity: Type<Entity>): Provider {
  @RulesFor(entity)
  class StaysInReach implements RecordRules<Entity> {
    constructor(private readonly unit: UnitOfWork) {}

    async check(changes: readonly Change<Entity>[]): Promise<void> {
      const { actor } = this.unit;
      if (!officesOf(actor)) return;
      const rows = await this.unit.query<{ id: string }>(sql`
        SELECT id FROM unnest(${changes.map(({ after }) => after.employeeId)}::uuid[]) AS named (id)
        WHERE NOT ${inReach(sql`named.id`, actor)}`);
      const outside = new Set(rows.map(({ id }) => id));
      for (const change of changes)
        if (outside.has(change.after.employeeId)) change.reject('employee', 'outside_offices');
    }
  }
  return StaysInReach;
}
