import type { Provider } from '@nestjs/common';
import { Connections, prepared, UnitOfWork } from 'keelson/core';
import { JOBS_OPTIONS, type JobsSettings } from '../jobs.options.js';
import { JobStore } from './job-store.js';
import { MemoryJobStore } from './memory/memory-job-store.js';
import type { Database } from './postgres/database.js';
import { listen } from './postgres/listen.js';
import { PostgresJobStore } from './postgres/postgres-job-store.js';

export const storeProvider: Provider = {
  provide: JobStore,
  inject: [JOBS_OPTIONS, UnitOfWork, Connections],
  useFactory({ store, tablePrefix }: JobsSettings, unit: UnitOfWork, connections: Connections): JobStore {
    if (store === 'postgres') return new PostgresJobStore(databaseOf(unit, connections), tablePrefix);
    if (store === 'memory')
      return new MemoryJobStore((change) => (unit.active ? unit.afterCommit(change) : change()));
    return store;
  },
};

function databaseOf(unit: UnitOfWork, connections: Connections): Database {
  return {
    query: (text, params, hot) =>
      (unit.active ? unit : connections).query(hot ? prepared(text) : text, params),
    listen: (channel, listener) =>
      connections.keepsSessions
        ? listen(() => connections.dedicatedClient(), channel, listener)
        : async () => {},
  };
}
