import { type Change, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { Office } from '../../people/office.entity.js';
import { Offices, type Placement } from '../ledger/offices.js';
import { Arrangements } from './arrangements.js';

/** An office's work week and policy reach everyone there who has none of their own. */
@RulesFor(Office)
export class OfficeRules implements RecordRules<Office> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly offices: Offices,
    private readonly arrangements: Arrangements,
  ) {}

  async saved(changes: readonly Change<Office>[]): Promise<void> {
    for (const change of changes) {
      if (change.before && change.touches('workWeek', 'policyId')) await this.rearrange(change.before);
    }
  }

  private async rearrange(earlier: Office): Promise<void> {
    const people = await this.unit.query<Placement & { id: string }>(sql`
      SELECT id, office_id AS "officeId", policy_id AS "policyId", work_week AS "workWeek"
      FROM employee WHERE office_id = ${earlier.id} ORDER BY id FOR NO KEY UPDATE`);
    const before = await this.offices.standings(earlier);
    const after = await this.offices.standings();
    await this.arrangements.change(
      people.map((person) => ({ employeeId: person.id, before: before(person), after: after(person) })),
    );
  }
}
