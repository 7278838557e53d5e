import { Controller, HttpCode, Param, Post } from '@nestjs/common';
import { AuditAction } from 'keelson/audit';
import {
  Describe,
  effectSchema,
  JsonBody,
  Permission,
  Problem,
  Records,
  Repeatable,
  ResourceGate,
  Resources,
} from 'keelson/core';
import { z } from 'zod';
import { type ImpactJson, impactSchema } from '../api.js';
import { MANAGE_LEAVE } from '../permissions.js';
import { LeavePolicy } from '../policies/leave-policy.entity.js';
import { Corrections, mayFollowPolicy } from './corrections.js';
import { Impacts } from './impacts.js';

const proposal = z.strictObject({
  resource: z.enum([
    'holidays',
    'offices',
    'employees',
    'employment-terms',
    'leave-policies',
    'entitlement-overrides',
    'opening-balances',
  ]),
  /** Left out for a new record. */
  id: z.uuid().optional(),
  /** Left out to delete the record. */
  values: z.looseObject({}).optional(),
});

const impactWithEffects = impactSchema.extend({
  effects: z.array(effectSchema).describe('The same, as imports and bulk changes describe it.'),
});

@Controller('api')
@Permission(MANAGE_LEAVE)
export class CorrectionsController {
  constructor(
    private readonly impacts: Impacts,
    private readonly corrections: Corrections,
    private readonly resources: Resources,
    private readonly records: Records,
    private readonly gate: ResourceGate,
  ) {}

  @Post('leave/impact')
  @Repeatable()
  @HttpCode(200)
  @Describe('Show the requests and balances that a change would affect, without saving it', impactWithEffects)
  impact(@JsonBody(proposal) { resource: name, id, values }: z.output<typeof proposal>): Promise<ImpactJson> {
    const resource = this.resources.named(name);
    this.gate.enter(resource, id === undefined ? 'create' : values ? 'update' : 'delete');
    return this.impacts.rehearse(() => {
      if (id === undefined) return this.records.create(resource, values);
      return values ? this.records.update(resource, id, values) : this.records.delete(resource, id);
    });
  }

  @Post('leave-policies/:id/apply')
  @HttpCode(204)
  @AuditAction('apply_leave_policy', { model: 'LeavePolicy', param: 'id' })
  @Describe('Grant the current year again on the policy as it stands now')
  async apply(@Param('id') id: string): Promise<void> {
    const { entity, editable } = await this.records.load(this.resources.of(LeavePolicy), id);
    if (!editable) throw new Problem(403, 'outside_offices');
    const people = await this.corrections.lockWhere(mayFollowPolicy([entity.id]));
    await this.corrections.apply(people, 'policy', { renew: { policyIds: [entity.id], from: 'this_year' } });
  }
}
