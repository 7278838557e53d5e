import { Controller, createParamDecorator, type ExecutionContext, SetMetadata } from '@nestjs/common';
import type { Request } from 'express';
import type { ZodType } from 'zod';
import type { Actor } from '../actor/actor.js';
import type { Operation } from '../resources/declaration.js';
import type { Resource } from '../resources/resource.js';
import { callOf } from './request-state.js';
import type { RouteDeclaration } from './route.js';

export const ROUTE = Symbol('route');
export const MOUNT_ON = Symbol('mountOn');
const ALWAYS_GOVERNED = Symbol('alwaysGoverned');

export type RouteDecorator = ClassDecorator & MethodDecorator;

export function declareRoute(owner: object, declaration: RouteDeclaration): void {
  Reflect.defineMetadata(ROUTE, { ...Reflect.getMetadata(ROUTE, owner), ...declaration }, owner);
}

function declaring(declaration: RouteDeclaration): RouteDecorator {
  return (target: object, _property?: unknown, descriptor?: PropertyDescriptor) =>
    declareRoute((descriptor?.value as object | undefined) ?? target, declaration);
}

/** Opens a route to those who hold any one of the permissions. */
export function Permission(...anyOf: [string, ...string[]]): RouteDecorator {
  return declaring({ access: { type: 'permission', anyOf } });
}

/** Opens a route to everyone who is signed in. */
export function SignedIn(): RouteDecorator {
  return declaring({ access: { type: 'signedIn' } });
}

/** Opens a route to anyone. Nobody is looked up, so its actor is `anonymous`. */
export function Public(): RouteDecorator {
  return declaring({ access: { type: 'public' } });
}

/** In a `@ResourceController`: opens a route to those who may do this to the resource. */
export function ResourceAccess(operation: Operation, more?: { orChangeable: true }): RouteDecorator {
  return declaring({ access: { type: 'resource', operation, ...more } });
}

/** Demands a fresh sign-in. */
export function Reauth(): RouteDecorator {
  return declaring({ reauth: true });
}

/** Takes agents and nobody else. Every route without this mark refuses them. */
export function AgentsOnly(): RouteDecorator {
  return declaring({ agentsOnly: true });
}

/** Checks access, but runs the handler outside a unit of work, to commit and roll back by itself. */
export function OwnTransactions(): RouteDecorator {
  return declaring({ ownTransactions: true });
}

/** For a POST that does no harm when it runs twice, such as a preview. It ignores `Idempotency-Key`. */
export function Repeatable(): RouteDecorator {
  return declaring({ repeatable: true });
}

/** For a POST that responds with a secret. The response is never stored, and a repeat gets 409 `already_done`. */
export function ShownOnce(): RouteDecorator {
  return declaring({ shownOnce: true });
}

/** Describes a route for the OpenAPI document. */
export function Describe(summary: string, response?: RouteDeclaration['response']): RouteDecorator {
  return declaring({ summary, response });
}

/** Describes a body that the route reads by itself: a multipart `file`. With `json`, also its `options`, or that JSON. */
export function DescribeUpload(json?: ZodType): RouteDecorator {
  return declaring({ body: json, upload: true });
}

/** A lib's controller under `/_keelson`. It is governed whichever modules the app has opted in. */
export function KeelsonController(path = ''): ClassDecorator {
  return (controller) => {
    Controller(`_keelson/${path}`)(controller);
    SetMetadata(ALWAYS_GOVERNED, true)(controller);
  };
}

/** A controller whose routes are mounted under each resource that the test accepts. */
export function ResourceController(accepts: (resource: Resource) => boolean = () => true): ClassDecorator {
  return (controller) => {
    Controller()(controller);
    SetMetadata(ALWAYS_GOVERNED, true)(controller);
    SetMetadata(MOUNT_ON, accepts)(controller);
  };
}

/** Whether a controller belongs to one of Keelson's modules. */
export function isKeelsons(controller: object): boolean {
  return Reflect.getMetadata(ALWAYS_GOVERNED, controller) === true;
}

/** For a global interceptor that reshapes responses, and must leave Keelson's as its clients expect them. */
export function isKeelsonRoute(context: ExecutionContext): boolean {
  return isKeelsons(context.getClass());
}

const requestOf = (context: ExecutionContext): Request => context.switchToHttp().getRequest<Request>();

/** The resource that a `@ResourceController` was called for. */
export const CurrentResource: () => ParameterDecorator = createParamDecorator(
  (_: unknown, context: ExecutionContext): Resource | undefined =>
    callOf(requestOf(context))?.route?.resource,
);

export const CurrentActor: () => ParameterDecorator = createParamDecorator(
  (_: unknown, context: ExecutionContext): Actor | undefined => callOf(requestOf(context))?.actor,
);
