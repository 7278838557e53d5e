import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { Request } from 'express';
import type { ZodType } from 'zod';
import { parseListQuery } from '../resources/list-query.js';
import { parseInput } from '../validation/parse-input.js';
import { declareRoute } from './route.decorators.js';
import type { RouteDeclaration } from './route.js';

function input(declaration: RouteDeclaration, read: (request: Request) => unknown): ParameterDecorator {
  const decorate = createParamDecorator((_: unknown, context: ExecutionContext) =>
    read(context.switchToHttp().getRequest<Request>()),
  )();
  return (prototype, method, index) => {
    declareRoute(Reflect.get(prototype, method as string) as object, declaration);
    decorate(prototype, method, index);
  };
}

/** The query string, read apart from Express's parser so that the app's setting for it does not matter. */
export function queryOf({ originalUrl }: Request): URLSearchParams {
  const start = originalUrl.indexOf('?');
  return new URLSearchParams(start < 0 ? '' : originalUrl.slice(start));
}

/** The JSON body, checked against a zod schema. A missing body is an empty object. */
export function JsonBody(schema: ZodType): ParameterDecorator {
  return input({ body: schema }, (request) => parseInput(schema, request.body ?? {}));
}

/** The query parameters, checked against a zod schema. */
export function QueryInput(schema: ZodType): ParameterDecorator {
  return input({ query: schema }, (request) => parseInput(schema, Object.fromEntries(queryOf(request))));
}

/** A list's parameters, as a `ListQuery`. Name any others that the route takes. */
export function ListInput(...ownParameters: string[]): ParameterDecorator {
  return input({ listParameters: ownParameters }, (request) =>
    parseListQuery(queryOf(request), ownParameters),
  );
}
