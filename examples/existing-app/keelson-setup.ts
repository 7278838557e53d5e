import { AuditModule } from 'keelson/audit';
import { type Actor, KeelsonModule } from 'keelson/core';
import { JobsModule } from 'keelson/jobs';
import type { User } from './auth.module.js';
import { CustomersModule } from './customers.module.js';

// #region setup
function actorOf({ sub, username, scopes }: User): Actor {
  return { id: sub, name: username, permissions: new Set(scopes), via: 'bearer' };
}

export const keelsonImports = [
  KeelsonModule.forRoot({
    secret: process.env.KEELSON_SECRET,
    modules: [CustomersModule],
    actor: (request) => request.user && actorOf(request.user as User),
  }),
  AuditModule.forRoot(),
  JobsModule.forRoot(),
];
// #endregion
