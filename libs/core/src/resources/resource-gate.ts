import { Injectable } from '@nestjs/common';
import { Problem } from '../problems/problem.js';
import { UnitOfWork } from '../unit/unit-of-work.js';
import { Extensions } from '../wiring/extensions.js';
import { ReasonGate, Reauthentication } from '../wiring/services.js';
import type { Operation } from './declaration.js';
import type { Resource } from './resource.js';

/** The way into a resource. Routes marked `@ResourceAccess` pass it by themselves. */
@Injectable()
export class ResourceGate {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly extensions: Extensions,
  ) {}

  /** Demands the operation's permission, and the fresh sign-in or reason that the resource asks for. */
  enter<Entity>(resource: Resource<Entity>, operation: Operation): void {
    this.admit(resource, operation, resource.allows(this.unit.actor, operation));
  }

  /** @internal Like `enter` for an update, and also admits those for whom some field is `changeable`. */
  enterToChange(resource: Resource): void {
    const { actor } = this.unit;
    this.admit(resource, 'update', resource.allows(actor, 'update') || !!resource.changeable(actor));
  }

  private admit<Entity>(resource: Resource<Entity>, operation: Operation, isAllowed: boolean): void {
    const { actor } = this.unit;
    const { reauth, asksReason } = resource.declaration;
    this.unit.annotate({ screen: resource.name });
    if (!isAllowed) throw Problem.forbidden();
    // The boot fails if a resource asks for one of these and no module provides it.
    if (reauth?.includes(operation)) this.extensions.optional(Reauthentication)?.require(actor);
    if (asksReason) this.extensions.optional(ReasonGate)?.require(resource.name);
  }
}
