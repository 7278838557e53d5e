import { Get, Param } from '@nestjs/common';
import { Describe, QueryInput, Resource } from 'keelson/core';
import { z } from 'zod';
import { CurrentResource, ResourceAccess, ResourceController } from '../../../core/src/internal.js';
import { type OptionJson, optionsSchema } from '../api.js';
import { pickersOf } from '../collections/kinds.js';
import { RelationOptions } from './relation-options.js';

const optionsQuery = z.strictObject({
  q: z.string().trim().max(200).default(''),
  ids: z.string().max(20_000).optional().describe('Only these records, joined by commas.'),
});

@ResourceController((resource) => pickersOf(resource).length > 0)
export class OptionsController {
  constructor(private readonly options: RelationOptions) {}

  @Get('options/:field')
  @ResourceAccess('read')
  @Describe('Find records that a relation can point to', optionsSchema)
  async search(
    @CurrentResource() resource: Resource,
    @Param('field') field: string,
    @QueryInput(optionsQuery) { q, ids }: z.output<typeof optionsQuery>,
  ): Promise<{ items: OptionJson[] }> {
    return { items: await this.options.search(resource, field, q, ids?.split(',')) };
  }
}
