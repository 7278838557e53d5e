import { Injectable } from '@nestjs/common';
import { Clock, Contributes } from 'keelson/core';
import { DataSource } from 'typeorm';
import { DemoPart } from '../../demo/demo.js';
import { addDays } from '../days/dates.js';
import { BlockedPeriod } from './blocked-period.entity.js';
import { TeamMinimum } from './team-minimum.entity.js';

@Injectable()
@Contributes(DemoPart)
export class StaffingDemo implements DemoPart {
  readonly order = 35;

  constructor(
    private readonly dataSource: DataSource,
    private readonly clock: Clock,
  ) {}

  async load(): Promise<void> {
    const { manager } = this.dataSource;
    const today = this.clock.today();
    await manager.insert(BlockedPeriod, [
      {
        name: 'Product launch',
        department: 'Engineering',
        startDate: addDays(today, 21),
        endDate: addDays(today, 27),
      },
      {
        name: 'Annual audit',
        department: 'Finance',
        startDate: addDays(today, 35),
        endDate: addDays(today, 46),
      },
    ]);
    await manager.insert(TeamMinimum, [
      { name: 'Support desk', department: 'Support', people: 4 },
      { name: 'Sales line', department: 'Sales', people: 6 },
    ]);
  }
}
