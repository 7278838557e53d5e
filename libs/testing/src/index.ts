export { MovableClock } from './movable-clock.js';
export { drainQueue, type QueuedJob, queuedJobs, tickSchedules } from './queue.js';
export { createTestDatabase, type TestDatabase, type TestDatabaseOptions } from './test-database.js';
export { type MarkerSweepOptions, sweepForMarkers } from './leaks/marker-sweep.js';
export type { SweepRequest } from './leaks/sweep-requests.js';
export { compareTwins, type TwinCheckOptions } from './leaks/twin-check.js';
export type { LeakCheckUser, Visitor } from './leaks/visitor.js';
