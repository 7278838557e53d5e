import type { Type } from '@nestjs/common';
import type { ZodType } from 'zod';
import type { Operation } from '../resources/declaration.js';
import type { Resource } from '../resources/resource.js';

export type Access =
  | { readonly type: 'public' }
  | { readonly type: 'signedIn' }
  /** Any one of the permissions opens the route. */
  | { readonly type: 'permission'; readonly anyOf: readonly string[] }
  | { readonly type: 'resource'; readonly operation: Operation; readonly orChangeable?: boolean };

/** What a route's decorators say. A method's override its controller's. */
export interface RouteDeclaration {
  readonly access?: Access;
  readonly reauth?: boolean;
  readonly agentsOnly?: boolean;
  readonly ownTransactions?: boolean;
  readonly repeatable?: boolean;
  readonly shownOnce?: boolean;
  readonly summary?: string;
  readonly body?: ZodType;
  /** The route also takes a multipart upload. */
  readonly upload?: boolean;
  readonly query?: ZodType;
  /** Set on a route that takes a list's parameters, to the names of those that it takes besides. */
  readonly listParameters?: readonly string[];
  /** The response: a schema, one or a page of the resource's records, or a file. */
  readonly response?: ZodType | 'record' | 'records' | 'file';
}

/** A route that Keelson governs. */
export interface Route extends RouteDeclaration {
  readonly method: string;
  /** Without the app's global prefix: `/api/claims/:id`. */
  readonly path: string;
  readonly controller: Type;
  readonly handler: (...parameters: never[]) => unknown;
  /** Set on the routes of a `@ResourceController`. */
  readonly resource?: Resource;
}
