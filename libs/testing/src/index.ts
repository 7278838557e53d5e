export { MovableClock } from './movable-clock.js';
export { drainQueue, type QueuedJob, queuedJobs, tickSchedules } from './queue.js';
export { createTestDatabase, type TestDatabase, type TestDatabaseOptions } from './test-database.js';
