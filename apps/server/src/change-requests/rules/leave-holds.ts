import type { Provider, Type } from '@nestjs/common';
import {
  type Call,
  type Change,
  Clock,
  type Hold,
  type RecordRules,
  RulesFor,
  type Sql,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { Holiday } from '../../leave/holidays/holiday.entity.js';
import { OpeningBalance } from '../../leave/ledger/opening-balance.entity.js';
import { EntitlementOverride } from '../../leave/policies/entitlement-override.entity.js';
import { LeavePolicy } from '../../leave/policies/leave-policy.entity.js';
import { Office } from '../../people/office.entity.js';
import { stillEmployed } from '../../users/user-directory.js';
import { ChangeRequests } from '../change-requests.js';
import { Editors } from './editors.js';
import { dateIn } from '../../people/zones/date-in.js';

/** Whom a record applies to: those for whom `column`, of `person` or their `office`, equals its `property`. */
interface Reach<Entity> {
  readonly column: Sql;
  readonly property: keyof Entity;
  /** The properties that change nobody's leave. */
  readonly harmless?: readonly (keyof Entity)[];
}

/** Makes the rules that hold a change to a record which applies to the editor and to nobody else employed today. */
function holdsFor<Entity extends { id: string }>(entity: Type<Entity>, reach: Reach<Entity>): Provider {
  const { column, property, harmless = [] } = reach;

  @RulesFor(entity)
  class OwnLeaveHolds implements RecordRules<Entity> {
    /** An undo deletes thousands of records in one call, and none of that changes whom a record applies to. */
    private readonly whileDeleting = new WeakMap<Call, Map<unknown, string>>();

    constructor(
      private readonly editors: Editors,
      private readonly requests: ChangeRequests,
      private readonly unit: UnitOfWork,
      private readonly clock: Clock,
    ) {}

    async hold(changes: readonly Change<Entity>[]): Promise<void> {
      const own = await this.editorsAlone();
      for (const change of changes) {
        const { before, after, values } = change;
        const employeeId = own.get(before?.[property]) ?? own.get(after[property]);
        if (employeeId && Object.keys(values).some((name) => !harmless.includes(name as keyof Entity)))
          this.requests.hold(entity, change, { reason: 'own_terms', employeeId });
      }
    }

    async holdDelete(record: Entity): Promise<Hold | undefined> {
      const { call } = this.unit;
      if (!this.whileDeleting.has(call)) this.whileDeleting.set(call, await this.editorsAlone());
      const employeeId = this.whileDeleting.get(call)!.get(record[property]);
      return employeeId
        ? this.requests.holdDelete(entity, record, { reason: 'own_terms', employeeId })
        : undefined;
    }

    /** The editor's employee id, by each value of `column` that they share with nobody. */
    private async editorsAlone(): Promise<Map<unknown, string>> {
      const ids = (await this.editors.find())?.self.employeeIds;
      if (!ids?.length) return new Map();
      const now = this.clock.now();
      const withOffice = sql`person JOIN office ON office.id = person.office_id`;
      // The editor's planned and earlier terms decide their leave too.
      const ownTerms = sql`(
        SELECT id, office_id, policy_id FROM employee WHERE id = ANY(${ids})
        UNION SELECT employee_id, office_id, policy_id FROM employment_term WHERE employee_id = ANY(${ids}))`;
      const rows = await this.unit.query<{ value: string; id: string }>(sql`
        SELECT * FROM (SELECT ${column} AS value, person.id FROM ${ownTerms} ${withOffice}) own
        WHERE own.value IS NOT NULL AND NOT EXISTS (
          SELECT FROM employee ${withOffice} WHERE ${column} = own.value AND person.id <> ALL(${ids})
            AND person.hire_date <= ${dateIn(sql`office.time_zone`, now)}
            AND ${stillEmployed(sql`person`, sql`office`, now)})`);
      return new Map(rows.map(({ value, id }) => [value, id]));
    }
  }
  return OwnLeaveHolds;
}

export const leaveHolds: Provider[] = [
  holdsFor(EntitlementOverride, { column: sql`person.id`, property: 'employeeId' }),
  holdsFor(OpeningBalance, { column: sql`person.id`, property: 'employeeId' }),
  holdsFor(LeavePolicy, {
    column: sql`coalesce(person.policy_id, office.policy_id)`,
    property: 'id',
    harmless: ['name'],
  }),
  holdsFor(Office, { column: sql`office.id`, property: 'id', harmless: ['name', 'timeZone'] }),
  holdsFor(Holiday, { column: sql`office.id`, property: 'officeId', harmless: ['name'] }),
];
