import { Injectable } from '@nestjs/common';
import { Clock, prepared, UnitOfWork } from 'keelson/core';
import { DataSource } from 'typeorm';
import type { OfficeDefaults } from '../days/arrangements.js';
import { NEVER } from '../days/dates.js';
import type { Holiday } from '../days/schedule.js';
import { LeavePolicy, rulesOf } from '../policies/leave-policy.entity.js';
import type { Policy } from '../policies/policy.js';

interface OfficeFacts {
  readonly today: string;
  /** Oldest first. */
  readonly defaults: readonly OfficeDefaults[];
}

/** The facts that people share. */
export interface SharedFacts {
  readonly office: (id: string) => OfficeFacts;
  readonly policies: ReadonlyMap<string, Policy>;
  readonly holidays: ReadonlyMap<string, ReadonlyMap<string, Holiday>>;
}

interface StoredOffice extends Omit<OfficeDefaults, 'until'> {
  id: string;
  timeZone: string;
  past: OfficeDefaults[] | null;
  holidays: Record<string, Holiday> | null;
}

/** Reads what people leave to their office: the work week, the policy, the holidays and the date. */
@Injectable()
export class Offices {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly dataSource: DataSource,
    private readonly clock: Clock,
  ) {}

  async read(officeIds: readonly string[]): Promise<SharedFacts> {
    const policies = await this.dataSource.manager.find(LeavePolicy);
    const stored = await this.unit.query<StoredOffice>(
      prepared(`SELECT id, time_zone AS "timeZone", policy_id AS "policyId", work_week AS "workWeek",
        (SELECT json_agg(json_build_object('until', until, 'policyId', policy_id, 'workWeek', work_week) ORDER BY until)
          FROM past_office WHERE office_id = office.id) AS past,
        (SELECT json_object_agg(date, json_build_object('part', part, 'name', name))
          FROM holiday WHERE office_id = office.id) AS holidays
      FROM office WHERE id = ANY($1)`),
      [[...new Set(officeIds)]],
    );
    const offices = new Map(
      stored.map(({ id, timeZone, policyId, workWeek, past }) => [
        id,
        {
          today: this.clock.today(timeZone),
          defaults: [...(past ?? []), { until: NEVER, policyId, workWeek }],
        },
      ]),
    );
    return {
      office: (id) => offices.get(id) as OfficeFacts,
      policies: new Map(policies.map((policy) => [policy.id, rulesOf(policy)])),
      holidays: new Map(stored.map(({ id, holidays }) => [id, new Map(Object.entries(holidays ?? {}))])),
    };
  }
}
