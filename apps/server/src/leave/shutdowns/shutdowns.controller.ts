import { Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { AuditAction } from 'keelson/audit';
import {
  Describe,
  JsonBody,
  Permission,
  Problem,
  Records,
  Repeatable,
  ResourceGate,
  Resources,
  UnitOfWork,
} from 'keelson/core';
import { z } from 'zod';
import { type BookingsJson, bookingsSchema } from '../api.js';
import { MANAGE_LEAVE } from '../permissions.js';
import { BookingSummary } from './booking-summary.js';
import { Bookings } from './bookings.js';
import { Shutdown } from './shutdown.entity.js';

@Controller('api/shutdowns')
@Permission(MANAGE_LEAVE)
export class ShutdownsController {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly records: Records,
    private readonly gate: ResourceGate,
    private readonly bookings: Bookings,
    private readonly summary: BookingSummary,
  ) {}

  @Post('preview')
  @Repeatable()
  @HttpCode(200)
  @Describe('Show what a new shutdown would book, without saving it', bookingsSchema)
  preview(@JsonBody(z.looseObject({})) values: object): Promise<BookingsJson> {
    const resource = this.resources.of(Shutdown);
    this.gate.enter(resource, 'create');
    return this.unit.rehearse(async () =>
      this.booked(String((await this.records.create(resource, values)).id)),
    );
  }

  @Get(':id/bookings')
  @Describe('What a shutdown has booked, and whose balance does not cover it', bookingsSchema)
  async booked(@Param('id') id: string): Promise<BookingsJson> {
    return this.summary.of((await this.records.load(this.resources.of(Shutdown), id)).entity);
  }

  @Post(':id/bookings')
  @HttpCode(200)
  @AuditAction('book_shutdown', { model: 'Shutdown', param: 'id' })
  @Describe(
    'Book the days of a shutdown that have become open since, such as a new starter’s',
    bookingsSchema,
  )
  async bookRest(@Param('id') id: string): Promise<BookingsJson> {
    const { entity, editable } = await this.records.lock(this.resources.of(Shutdown), id);
    if (!editable) throw new Problem(403, 'not_editable');
    if (entity.takenBack) throw new Problem(409, 'action_unavailable');
    return this.summary.of(entity, await this.bookings.book(entity));
  }

  @Post(':id/bookings/preview')
  @Repeatable()
  @HttpCode(200)
  @Describe('Show what booking the open days would add, without saving it', bookingsSchema)
  previewRest(@Param('id') id: string): Promise<BookingsJson> {
    return this.unit.rehearse(() => this.bookRest(id));
  }
}
