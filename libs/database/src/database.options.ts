import type { Type } from '@nestjs/common';
import { z } from 'zod';

export interface DatabaseOptions {
  /** PostgreSQL 14 or later. Without it the app runs an embedded database in `dataDir`. */
  url?: string;
  dataDir?: string;
  /** Connections for this process. 10 unless told. */
  poolSize?: number;
  /** Entities besides those that modules register with `TypeOrmModule.forFeature`. */
  entities?: Type[];
  /** With `false`, entities are read but no database is opened: enough to list commands and routes. */
  connect?: boolean;
}

export const DATABASE_OPTIONS = Symbol('DatabaseOptions');

export const databaseOptions = z.strictObject({
  url: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional(),
  dataDir: z.string().min(1).default('.data'),
  poolSize: z.int().min(1).default(10),
  entities: z.array(z.custom<Type>()).default([]),
  connect: z.boolean().default(true),
});

export type DatabaseSettings = z.output<typeof databaseOptions>;
