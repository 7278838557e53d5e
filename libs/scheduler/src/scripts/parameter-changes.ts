import { type Change, Clock, type RecordId, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { RunLog } from '../runs/run-log.js';
import { Script } from './script.entity.js';

const reason = 'changed_by_other';

/** Keeps a script's new parameters and steps from running under the name of anyone who has not agreed to them. */
@RulesFor(Script)
export class ParameterChanges implements RecordRules<Script> {
  constructor(
    private readonly log: RunLog,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  /** A finishing run locks its schedule or trigger before the script. The other order could deadlock. */
  async beforeLock(id: RecordId): Promise<void> {
    for (const table of [sql`keelson_schedules`, sql`keelson_triggers`])
      await this.unit.query(sql`SELECT FROM ${table} WHERE script_id = ${id} ORDER BY id FOR NO KEY UPDATE`);
  }

  async saved(changes: readonly Change<Script>[]): Promise<void> {
    const ids = changes.flatMap((change) =>
      change.before && change.touches('params', 'then') ? change.before.id : [],
    );
    if (ids.length === 0) return;
    const { actor } = this.unit;
    const ofOthers = sql`script_id = ANY(${ids}) AND run_as_id <> ${actor.id}`;
    // Those that are off get the reason too, or the editor could switch them on.
    const off = sql`enabled = false, off_reason = ${reason}, updated_at = ${this.clock.now()}, updated_by = ${actor.name}`;
    await this.unit.query(sql`UPDATE keelson_schedules SET ${off}, next_run_at = NULL WHERE ${ofOthers}`);
    await this.unit.query(sql`UPDATE keelson_triggers SET ${off} WHERE ${ofOthers}`);

    // A step that is under way ends with what it was given, and its run stops before the next.
    await this.unit.query(sql`
      UPDATE keelson_script_runs SET outdated = true WHERE ${ofOthers} AND result IN ('queued', 'running')`);
    const { error } = this.log.explained({ result: 'skipped', reason });
    await this.unit.query(sql`
      UPDATE keelson_script_runs SET result = 'skipped', reason = ${reason}, error = ${error}, steps = (
        SELECT coalesce(jsonb_agg(
          CASE WHEN logged ->> 'result' = 'succeeded' THEN logged ELSE logged || '{"result": "skipped"}' END ORDER BY place
        ), '[]') FROM jsonb_array_elements(steps) WITH ORDINALITY AS step_log (logged, place))
      WHERE ${ofOthers} AND result = 'queued'`);
  }
}
