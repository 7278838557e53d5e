import type { MigrationInterface } from 'typeorm';
import { CreateIdempotencyKeys1799000000200 } from './idempotency/create-idempotency-keys.js';
import { CreateKeyRegistry1799000000210 } from './keys/create-key-registry.js';

/** Core's migrations, for an app that runs migrations with its own tool. */
export const coreMigrations: readonly (new () => MigrationInterface)[] = [
  CreateIdempotencyKeys1799000000200,
  CreateKeyRegistry1799000000210,
];
