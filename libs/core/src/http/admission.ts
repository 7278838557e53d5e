import { Inject, Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import { type Actor, anonymous, can } from '../actor/actor.js';
import { Translator } from '../catalogs/translator.js';
import { KEELSON_OPTIONS, type KeelsonSettings } from '../keelson.options.js';
import { Problem } from '../problems/problem.js';
import { ResourceGate } from '../resources/resource-gate.js';
import { isTimeZone } from '../time/calendar.js';
import type { Call } from '../unit/call.js';
import { UnitOfWork } from '../unit/unit-of-work.js';
import { ExtensionPoint } from '../wiring/extension-point.js';
import { Extensions } from '../wiring/extensions.js';
import { Authenticator, Reauthentication } from '../wiring/services.js';
import { attachCall, requestIdOf } from './request-state.js';
import type { Route } from './route.js';

export type HttpCall = Call & Required<Pick<Call, 'request' | 'route'>>;

/** A step that every governed request passes, inside its unit of work. It refuses by throwing a problem. */
export interface CallCheck {
  /** Whether it runs before or after the route's permission is checked. */
  readonly stage: 'beforeAccess' | 'afterAccess';
  check(call: HttpCall): Promise<void> | void;
}
export const CallCheck = new ExtensionPoint<CallCheck>('CallCheck');

/** Decides who sent a request and whether they may go on. */
@Injectable()
export class Admission {
  constructor(
    @Inject(KEELSON_OPTIONS) private readonly options: KeelsonSettings,
    private readonly extensions: Extensions,
    private readonly translator: Translator,
    private readonly unit: UnitOfWork,
    private readonly gate: ResourceGate,
  ) {}

  async identify(route: Route, request: Request, response: Response): Promise<HttpCall> {
    const actor =
      (route.access?.type === 'public' ? undefined : await this.actorOf(request, response)) ?? anonymous;
    const asked = this.translator.negotiate(request);
    const zone = request.header('x-keelson-time-zone');
    const call: HttpCall = {
      requestId: requestIdOf(request),
      actor,
      // The header's region says how the user writes dates, so it is kept when the language is the same.
      locale: actor.locale && !asked.startsWith(actor.locale) ? actor.locale : asked,
      timeZone: zone && isKnownZone(zone) ? zone : (actor.timeZone ?? 'UTC'),
      request,
      route,
      facts: {},
    };
    attachCall(request, call);
    if (actor !== anonymous) response.setHeader('Cache-Control', 'private, no-store');
    return call;
  }

  /** Runs inside the unit, so that a refusal is logged like any other failure. */
  async admit(): Promise<void> {
    const call = this.unit.call as HttpCall;
    this.aim(call);
    const checks = this.extensions.all(CallCheck);
    for (const check of checks) if (check.stage === 'beforeAccess') await check.check(call);
    this.checkAccess(call);
    if (call.route.reauth) this.extensions.optional(Reauthentication)?.require(call.actor);
    for (const check of checks) if (check.stage === 'afterAccess') await check.check(call);
  }

  async actorOf(request: Request, response: Response): Promise<Actor | undefined> {
    return this.options.actor
      ? this.options.actor(request)
      : this.extensions.optional(Authenticator)?.authenticate(request, response);
  }

  /** Names the record that a write is for before anything can refuse it. */
  private aim(call: HttpCall): void {
    const { resource, access, method } = call.route;
    if (!resource || method === 'GET' || call.actor === anonymous) return;
    const { id } = call.request.params;
    call.target = {
      model: resource.model.name,
      record: typeof id === 'string' ? id.slice(0, 200).replaceAll('\0', '') : undefined,
    };
    this.unit.annotate({
      screen: resource.name,
      action: access?.type === 'resource' ? access.operation : undefined,
    });
  }

  private checkAccess({ actor, route: { access, resource, agentsOnly = false } }: HttpCall): void {
    if (access?.type === 'public') return;
    if (actor === anonymous) throw new Problem(401, 'unauthenticated');
    if ((actor.via === 'agent') !== agentsOnly)
      throw new Problem(403, agentsOnly ? 'agents_only' : 'not_for_agents');
    if (access?.type === 'resource' && resource)
      return access.orChangeable
        ? this.gate.enterToChange(resource)
        : this.gate.enter(resource, access.operation);
    const allowed =
      access?.type === 'permission'
        ? access.anyOf.some((permission) => can(actor, permission))
        : access?.type === 'signedIn';
    if (!allowed) throw Problem.forbidden();
  }
}

// Asking Intl about a zone costs more than the rest of the admission.
const knownZones = new Set(['UTC', ...Intl.supportedValuesOf('timeZone')]);

function isKnownZone(zone: string): boolean {
  return knownZones.has(zone) || isTimeZone(zone);
}
