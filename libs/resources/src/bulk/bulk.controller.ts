import { HttpCode, Post } from '@nestjs/common';
import {
  Describe,
  Effects,
  JsonBody,
  ListInput,
  type ListQuery,
  Repeatable,
  Resource,
  UnitOfWork,
} from 'keelson/core';
import { CurrentResource, ResourceAccess, ResourceController } from '../../../core/src/internal.js';
import { type BulkOutcome, bulkOutcomeSchema } from '../api.js';
import { BulkActions, type BulkRequest, bulkRequest } from './bulk-actions.js';

@ResourceController((resource) => Boolean(resource.permission('update') ?? resource.permission('delete')))
export class BulkController {
  constructor(
    private readonly actions: BulkActions,
    private readonly effects: Effects,
    private readonly unit: UnitOfWork,
  ) {}

  @Post('bulk')
  @HttpCode(200)
  @ResourceAccess('read')
  @Describe(
    'Change or delete the chosen records, or all that match; needs that operation’s permission',
    bulkOutcomeSchema,
  )
  run(
    @CurrentResource() resource: Resource,
    @ListInput() query: ListQuery,
    @JsonBody(bulkRequest) request: BulkRequest,
  ): Promise<BulkOutcome> {
    return this.effects.withResult(() => this.actions.run(resource, query, request));
  }

  @Post('bulk/preview')
  @Repeatable()
  @HttpCode(200)
  @ResourceAccess('read')
  @Describe('Show what a bulk change or deletion would do, and save nothing', bulkOutcomeSchema)
  async preview(
    @CurrentResource() resource: Resource,
    @ListInput() query: ListQuery,
    @JsonBody(bulkRequest) request: BulkRequest,
  ): Promise<BulkOutcome> {
    const { done, failed, effects } = await this.unit.rehearse(() => this.run(resource, query, request));
    return { done, failed, effects };
  }
}
