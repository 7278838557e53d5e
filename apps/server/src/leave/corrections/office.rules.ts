import { type Change, Clock, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { Office } from '../../people/office.entity.js';
import { Corrections, worksAtOffice } from './corrections.js';
import { OfficeUndo } from './office-undo.js';

/** An office's work week and policy reach everyone there who has none of their own, from the day of the change. */
@RulesFor(Office)
export class OfficeRules implements RecordRules<Office> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly corrections: Corrections,
    private readonly undoable: OfficeUndo,
  ) {}

  check(changes: readonly Change<Office>[]): void {
    for (const change of changes) {
      if (change.effectiveOn && change.effectiveOn > this.clock.today(change.after.timeZone))
        change.reject('effectiveOn', 'office_change_ahead');
    }
  }

  async saved(changes: readonly Change<Office>[]): Promise<void> {
    for (const change of changes) {
      if (!change.before || !change.touches('workWeek', 'policyId')) continue;
      const people = await this.corrections.lockWhere(worksAtOffice([change.before.id]));
      await this.undoable.around(change, () => this.keepPast(change, change.before!, people));
      await this.corrections.apply(people, change.touches('policyId') ? 'policy' : 'arrangement');
    }
  }

  private async keepPast(change: Change<Office>, before: Office, people: readonly string[]): Promise<void> {
    const { effectiveOn, after } = change;
    const today = this.clock.today(after.timeZone);
    const from = effectiveOn ?? today;
    // Until somebody has been there for a day, the office is still being set up and has no past.
    const hasPast = sql.or(
      effectiveOn !== undefined,
      sql`EXISTS (SELECT FROM employee WHERE id = ANY(${people}) AND entered_on IS DISTINCT FROM ${today})`,
    );
    await this.unit.query(sql`
      INSERT INTO past_office (office_id, until, policy_id, work_week)
      SELECT ${before.id}, ${from}, policy_id, work_week FROM (
        SELECT until, policy_id, work_week FROM past_office WHERE office_id = ${before.id} AND until >= ${from}
        UNION ALL SELECT 'infinity', ${before.policyId}::uuid, ${before.workWeek}::text[]
      ) defaults WHERE ${hasPast} ORDER BY until LIMIT 1
      ON CONFLICT DO NOTHING`);
    // An office's first policy holds from the start, unless it is given a date.
    const isFirstPolicy = !effectiveOn && before.policyId === null;
    await this.unit.query(sql`
      UPDATE past_office SET
        work_week = CASE WHEN ${change.touches('workWeek')} AND until > ${from} THEN ${after.workWeek} ELSE work_week END,
        policy_id = CASE WHEN ${change.touches('policyId')} AND (until > ${from} OR ${isFirstPolicy} AND policy_id IS NULL)
          THEN ${after.policyId} ELSE policy_id END
      WHERE office_id = ${before.id}`);
  }
}
