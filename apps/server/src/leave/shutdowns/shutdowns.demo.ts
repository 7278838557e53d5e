import { Injectable } from '@nestjs/common';
import { Clock, Contributes, serviceActor, UnitOfWork } from 'keelson/core';
import { DataSource } from 'typeorm';
import { DemoPart } from '../../demo/demo.js';
import { Office } from '../../people/office.entity.js';
import { addDays, eachDay } from '../days/dates.js';
import { MANAGE_LEAVE } from '../permissions.js';
import { Bookings } from './bookings.js';
import { Shutdown } from './shutdown.entity.js';

@Injectable()
@Contributes(DemoPart)
export class ShutdownsDemo implements DemoPart {
  readonly order = 35;

  constructor(
    private readonly dataSource: DataSource,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly bookings: Bookings,
  ) {}

  /** A Friday some weeks ago, so that the days ahead stay free for visitors to book. */
  async load(): Promise<void> {
    const { manager } = this.dataSource;
    const today = this.clock.today();
    const day = eachDay(addDays(today, -45), today).find(({ weekday }) => weekday === 'fri')?.date;
    const { id: officeId } = await manager.findOneByOrFail(Office, { name: 'Istanbul' });
    const values = { name: 'Office move', officeId, typeCode: 'special', startDate: day, endDate: day };
    const shutdown = await manager.save(manager.create(Shutdown, values));
    const hr = { ...serviceActor('demo'), permissions: new Set([MANAGE_LEAVE]) };
    await this.unit.actingAs(hr, () => this.bookings.book(shutdown));
  }
}
