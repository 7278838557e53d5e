import { z } from 'zod';

export type ResourcesOptions = Record<string, never>;

export const RESOURCES_OPTIONS = Symbol('ResourcesOptions');

export const resourcesOptions = z.strictObject({});
