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
    const { actor } = this.unit;
    const { reauth, asksReason } = resource.declaration;
    this.unit.annotate({ screen: resource.name });
    if (!resource.allows(actor, operation)) throw Problem.forbidden();
    // The boot fails if a resource asks for one of these and no module provides it.
    if (reauth?.includes(operation)) this.extensions.optional(Reauthentication)?.require(actor);
    if (asksReason) this.extensions.optional(ReasonGate)?.require(resource.name);
  }
}
