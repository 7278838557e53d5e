import { Injectable } from '@nestjs/common';
import { Clock, hydrate, Models, Problem, sql, UnitOfWork } from 'keelson/core';
import { DataSource } from 'typeorm';
import type { Update } from './facts/facts.js';
import { PayrollEntry } from './payroll-entry.entity.js';
import { PayrollHandover } from './payroll-handover.entity.js';

export interface ClosedMonth {
  readonly month: string;
  readonly at: Date;
  readonly by: string;
  readonly downloaded: boolean;
}

/** The statements on hand-overs and their entries. The caller has checked the rights. */
@Injectable()
export class HandoverStore {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly dataSource: DataSource,
    private readonly models: Models,
    private readonly clock: Clock,
  ) {}

  /** Closing, reopening and downloading an office's months happen one at a time. */
  async lock(officeId: string): Promise<void> {
    await this.unit.query(sql`SELECT pg_advisory_xact_lock(hashtext(${`payroll ${officeId}`}))`);
  }

  /** Oldest first. */
  closedMonths(officeId: string): Promise<ClosedMonth[]> {
    return this.unit.query<ClosedMonth>(sql`
      SELECT month, closed_at AS at, coalesce(closer.name, account.display_name) AS by,
        downloaded_at IS NOT NULL AS downloaded
      FROM payroll_handover JOIN app_user account ON account.id = closed_by_id
      LEFT JOIN employee closer ON closer.id = account.employee_id
      WHERE payroll_handover.office_id = ${officeId} ORDER BY month`);
  }

  /** By person: what the office has handed over up to and including a month, oldest first. */
  async updates(
    officeId: string,
    month: string,
    employeeIds: readonly string[],
  ): Promise<Map<string, (Update & { month: string })[]>> {
    const rows = await this.unit.query<{ employee_id: string; month: string }>(sql`
      SELECT employee_id, content, month FROM payroll_entry JOIN payroll_handover handover ON handover.id = handover_id
      WHERE office_id = ${officeId} AND month <= ${month} AND employee_id = ANY(${employeeIds}) ORDER BY month`);
    const model = this.models.of(PayrollEntry);
    const updates = new Map(employeeIds.map((id) => [id, [] as (Update & { month: string })[]]));
    for (const row of rows)
      updates.get(row.employee_id)!.push({ ...updateIn(hydrate(model, row)), month: row.month });
    return updates;
  }

  async add(officeId: string, month: string): Promise<string> {
    const handover = { officeId, month, closedById: this.unit.actor.id, closedAt: this.clock.now() };
    const { identifiers } = await this.dataSource.manager.insert(PayrollHandover, handover);
    return identifiers[0]!.id as string;
  }

  async addEntries(handoverId: string, people: readonly { id: string; update: Update }[]): Promise<void> {
    const entries = people
      .filter(({ update: { known, changes } }) => known.length + changes.length > 0)
      .map(({ id, update }) => ({ handoverId, employeeId: id, content: JSON.stringify(update) }));
    if (entries.length > 0) await this.dataSource.manager.insert(PayrollEntry, entries);
  }

  async noteDownload(officeId: string, month: string): Promise<void> {
    await this.unit.query(sql`UPDATE payroll_handover SET downloaded_at = ${this.clock.now()}
      WHERE office_id = ${officeId} AND month = ${month} AND downloaded_at IS NULL`);
  }

  async delete(officeId: string, month: string): Promise<void> {
    await this.unit.query(
      sql`DELETE FROM payroll_handover WHERE office_id = ${officeId} AND month = ${month}`,
    );
  }
}

/** A value that cannot be decrypted reads as a sentence. Passing over it would hand everything over again. */
function updateIn({ content }: PayrollEntry): Update {
  if (!content.startsWith('{')) throw new Problem(409, 'damaged_value');
  return JSON.parse(content) as Update;
}
