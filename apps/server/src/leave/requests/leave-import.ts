import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Batches, type Change, type ImportHandler, type ResourceDeclaration, sql } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { Repository } from 'typeorm';
import { Corrections } from '../corrections/corrections.js';
import { HrPowers } from '../hr-powers.js';
import { leaveFlow } from './leave-flow.js';
import { LeaveRequest } from './leave-request.entity.js';
import { holdingDates, inForce } from './states.js';

/** Brings in leave that was decided elsewhere. It checks no balance and sends no mail. */
@Injectable()
export class LeaveImport implements ImportHandler<LeaveRequest> {
  constructor(
    @InjectRepository(LeaveRequest) private readonly requests: Repository<LeaveRequest>,
    private readonly workflows: Workflows,
    private readonly corrections: Corrections,
    private readonly hr: HrPowers,
    private readonly batches: Batches,
  ) {}

  async import(rows: Change<LeaveRequest>[]): Promise<void> {
    const byHr = await this.hr.among(rows.map(({ after }) => after.employeeId));
    for (const row of rows) {
      if (!byHr.has(row.after.employeeId)) row.reject('employee', 'own_leave');
    }
    const changes = rows.filter(({ errors }) => errors.length === 0);
    const added = changes.filter(({ before }) => !before);
    for await (const batch of this.batches.of(added))
      await this.requests.insert(batch.map(({ values }) => ({ ...values })));
    // Reported sickness is the only request that a row can both match and change.
    for (const { before, values } of changes) if (before) await this.requests.update(before.id, values);
    const idsOf = (some: Change<LeaveRequest>[]): string[] => some.map(({ after }) => after.id);
    await this.workflows.imposeAll(leaveFlow, idsOf(added), 'import');
    await this.workflows.imposeAll(leaveFlow, idsOf(added.filter(({ after }) => after.sickness)), 'report');
    await this.corrections.apply(
      changes.map(({ after }) => after.employeeId),
      'import',
    );
  }

  /** Sickness gets its old values back in the way that it got the new ones. */
  undo(changes: Change<LeaveRequest>[]): Promise<void> {
    return this.import(changes);
  }
}

/** What other systems call leave that counts, and leave that does not, beside this app's own states. */
const granted = ['accepted', 'confirmed', 'taken', 'onaylı', 'kullanıldı', 'genehmigt', 'genommen'];
const dropped = [
  'canceled',
  'denied',
  'declined',
  'refused',
  'deleted',
  'iptal',
  'ret',
  'red',
  'abgelehnt',
  'storniert',
];

export const leaveImport: ResourceDeclaration<LeaveRequest>['import'] = {
  key: ['employee', 'startDate', 'endDate'],
  matches: (row) => sql`${row.state} = ANY(${holdingDates})`,
  status: {
    field: 'state',
    accept: [...inForce, ...granted],
    skip: ['rejected', 'withdrawn', 'cancelled', ...dropped],
  },
  recounted: ['days'],
  handler: LeaveImport,
  derived: { earlier_absence: true },
};
