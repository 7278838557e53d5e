import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type Change, type ImportHandler, UnitOfWork } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { Repository } from 'typeorm';
import { isHrFor } from '../access.js';
import { batchesOf } from '../batches.js';
import { Corrections } from '../corrections/corrections.js';
import { leaveFlow } from './leave-flow.js';
import { LeaveRequest } from './leave-request.entity.js';

/** Brings in leave that was decided elsewhere. It checks no balance and sends no mail. */
@Injectable()
export class LeaveImport implements ImportHandler<LeaveRequest> {
  constructor(
    @InjectRepository(LeaveRequest) private readonly requests: Repository<LeaveRequest>,
    private readonly unit: UnitOfWork,
    private readonly workflows: Workflows,
    private readonly corrections: Corrections,
  ) {}

  async import(rows: Change<LeaveRequest>[]): Promise<void> {
    for (const row of rows) {
      if (!isHrFor(this.unit.actor, row.after.employeeId)) row.reject('employee', 'own_leave');
    }
    const changes = rows.filter(({ errors }) => errors.length === 0);
    for (const batch of batchesOf(changes.filter(({ before }) => !before)))
      await this.requests.insert(batch.map(({ values }) => ({ ...values })));
    for (const { before, after, values } of changes) {
      if (before) await this.requests.update(before.id, values);
      if (before?.state === 'reported') continue;
      await this.workflows.impose(leaveFlow, after.id, 'import');
      if (after.sickness) await this.workflows.impose(leaveFlow, after.id, 'report');
    }
    await this.corrections.apply(
      changes.map(({ after }) => after.employeeId),
      'import',
    );
  }
}
