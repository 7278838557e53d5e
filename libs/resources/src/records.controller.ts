import { Body, Delete, Get, HttpCode, Param, Patch, Post, Res } from '@nestjs/common';
import type { Response } from 'express';
import {
  Describe,
  isCalendarDate,
  ListInput,
  type ListJson,
  type ListQuery,
  QueryInput,
  type RecordJson,
  Resource,
} from 'keelson/core';
import { z } from 'zod';
import type { HeldJson } from '../../core/src/api.js';
import {
  CurrentResource,
  markPresented,
  ResourceAccess,
  ResourceController,
} from '../../core/src/internal.js';
import { RecordLists } from './reading/record-lists.js';
import { RecordReader } from './reading/record-reader.js';
import { LimitedUpdates } from './writing/limited-updates.js';
import { RecordWriter, type SaveResult } from './writing/record-writer.js';

const readQuery = z.object({
  on: z.iso
    .date({ abort: true })
    .refine(isCalendarDate, 'not_date')
    .optional()
    .describe('The day to show, for a record with dated fields.'),
});
const deleteQuery = z.strictObject({ version: z.coerce.number().int().optional() });

@ResourceController()
export class RecordsController {
  constructor(
    private readonly lists: RecordLists,
    private readonly reader: RecordReader,
    private readonly writer: RecordWriter,
    private readonly limited: LimitedUpdates,
  ) {}

  @Get()
  @ResourceAccess('read')
  @Describe('List records', 'records')
  async list(@CurrentResource() resource: Resource, @ListInput() query: ListQuery): Promise<ListJson> {
    return markPresented(await this.lists.page(resource, query));
  }

  @Get(':id')
  @ResourceAccess('read')
  @Describe('Read a record', 'record')
  async get(
    @CurrentResource() resource: Resource,
    @Param('id') id: string,
    @QueryInput(readQuery) { on }: z.output<typeof readQuery>,
  ): Promise<RecordJson> {
    return markPresented(await this.reader.one(resource, id, on));
  }

  @Post()
  @ResourceAccess('create')
  @Describe('Create a record', 'record')
  async create(
    @CurrentResource() resource: Resource,
    @Body() input: unknown,
    @Res({ passthrough: true }) response: Response,
  ): Promise<RecordJson> {
    return this.present(await this.writer.create(resource, input), response);
  }

  @Patch(':id')
  @ResourceAccess('update', { orChangeable: true })
  @Describe('Change a record', 'record')
  async update(
    @CurrentResource() resource: Resource,
    @Param('id') id: string,
    @Body() input: unknown,
    @Res({ passthrough: true }) response: Response,
  ): Promise<RecordJson> {
    return this.present(await this.limited.update(resource, id, input), response);
  }

  @Delete(':id')
  @HttpCode(204)
  @ResourceAccess('delete')
  @Describe('Delete a record')
  async delete(
    @CurrentResource() resource: Resource,
    @Param('id') id: string,
    @QueryInput(deleteQuery) { version }: z.output<typeof deleteQuery>,
    @Res({ passthrough: true }) response: Response,
  ): Promise<{ _held: HeldJson } | undefined> {
    const held = await this.writer.delete(resource, id, version);
    if (held) response.status(202);
    return held && { _held: held };
  }

  private async present(result: SaveResult, response: Response): Promise<RecordJson> {
    if (result.held) response.status(202);
    return markPresented(await this.reader.afterSave(result));
  }
}
