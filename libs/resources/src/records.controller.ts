import { Body, Delete, Get, HttpCode, Param, Patch, Post } from '@nestjs/common';
import {
  CurrentResource,
  Describe,
  ListInput,
  type ListJson,
  type ListQuery,
  QueryInput,
  type RecordJson,
  Records,
  type RelationJson,
  Resource,
  ResourceAccess,
  ResourceController,
} from 'keelson/core';
import { z } from 'zod';
import { RelationOptions } from './reading/relation-options.js';

const optionsQuery = z.strictObject({ q: z.string().trim().max(200).default('') });
const optionsAnswer = z.object({
  items: z.array(z.object({ id: z.union([z.string(), z.int()]), label: z.string() })),
});
const deleteQuery = z.strictObject({ version: z.coerce.number().int().optional() });

@ResourceController()
export class RecordsController {
  constructor(
    private readonly records: Records,
    private readonly relationOptions: RelationOptions,
  ) {}

  @Get()
  @ResourceAccess('read')
  @Describe('List records', 'records')
  list(@CurrentResource() resource: Resource, @ListInput() query: ListQuery): Promise<ListJson> {
    return this.records.list(resource, query);
  }

  @Get('options/:field')
  @ResourceAccess('read')
  @Describe('Find records that a relation can point to', optionsAnswer)
  async options(
    @CurrentResource() resource: Resource,
    @Param('field') field: string,
    @QueryInput(optionsQuery) { q }: z.output<typeof optionsQuery>,
  ): Promise<{ items: RelationJson[] }> {
    return { items: await this.relationOptions.search(resource, field, q) };
  }

  @Get(':id')
  @ResourceAccess('read')
  @Describe('Read a record', 'record')
  get(@CurrentResource() resource: Resource, @Param('id') id: string): Promise<RecordJson> {
    return this.records.get(resource, id);
  }

  @Post()
  @ResourceAccess('create')
  @Describe('Create a record', 'record')
  create(@CurrentResource() resource: Resource, @Body() input: unknown): Promise<RecordJson> {
    return this.records.create(resource, input);
  }

  @Patch(':id')
  @ResourceAccess('update')
  @Describe('Change a record', 'record')
  update(
    @CurrentResource() resource: Resource,
    @Param('id') id: string,
    @Body() input: unknown,
  ): Promise<RecordJson> {
    return this.records.update(resource, id, input);
  }

  @Delete(':id')
  @HttpCode(204)
  @ResourceAccess('delete')
  @Describe('Delete a record')
  delete(
    @CurrentResource() resource: Resource,
    @Param('id') id: string,
    @QueryInput(deleteQuery) { version }: z.output<typeof deleteQuery>,
  ): Promise<void> {
    return this.records.delete(resource, id, version);
  }
}
