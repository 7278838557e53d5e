import { z } from 'zod';

export interface OpenApiOptions {
  /** The version of the app's API. */
  version?: string;
}

export const OPENAPI_OPTIONS = Symbol('OpenApiOptions');

export const openApiOptions = z.strictObject({ version: z.string().min(1).default('1') });

export type OpenApiSettings = z.output<typeof openApiOptions>;
