import { Get, HttpCode, Param, Post } from '@nestjs/common';
import {
  CurrentResource,
  Describe,
  Extensions,
  JsonBody,
  Problem,
  readKey,
  ReadLog,
  type RecordJson,
  Records,
  type Resource,
  ResourceAccess,
  ResourceController,
  UnitOfWork,
} from 'keelson/core';
import type { WorkflowJson } from './api.js';
import type { Flow } from './flows/flow.js';
import { Flows, hasWorkflow } from './flows/flows.js';
import { Decisions } from './moves/decisions.js';
import { type MoveRequest, moveRequest } from './moves/move-request.js';
import { Offers } from './offers/offers.js';

@ResourceController(hasWorkflow)
@ResourceAccess('read')
export class TransitionsController {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly extensions: Extensions,
    private readonly flows: Flows,
    private readonly offers: Offers,
    private readonly decisions: Decisions,
  ) {}

  @Get(':id/transitions')
  @Describe('The transitions that the caller may take now, the steps of the approval, and the history')
  async offered(@CurrentResource() resource: Resource, @Param('id') id: string): Promise<WorkflowJson> {
    const answer = await this.offers.forRecord(this.flowOf(resource), id);
    this.extensions.optional(ReadLog)?.note(resource.model.name, [readKey(id, resource.key) ?? id]);
    return answer;
  }

  @Post(':id/transitions/:name')
  @HttpCode(200)
  @Describe('Take a transition, or give one step of its approval', 'record')
  async take(
    @CurrentResource() resource: Resource,
    @Param('id') given: string,
    @Param('name') name: string,
    @JsonBody(moveRequest) request: MoveRequest,
  ): Promise<RecordJson> {
    const flow = this.flowOf(resource);
    this.unit.annotate({ action: flow.actionOf(name) });
    const { record } = await this.decisions.take(flow, given, name, request);
    const id = flow.idOf(record);
    const [shown] = (await this.extensions.optional(Records)?.getMany(resource, [id])) ?? [];
    // A move can take the record out of the caller's scope. It still happened, so they hear that much.
    return (
      shown ?? {
        id,
        version: flow.versionOf(record),
        [flow.stateColumn.field]: flow.stateOf(record),
        _label: String(id),
        _can: { update: false, delete: false, reveal: [] },
      }
    );
  }

  private flowOf({ name }: Resource): Flow {
    const flow = this.flows.named(name);
    if (!flow) throw Problem.notFound();
    return flow;
  }
}
