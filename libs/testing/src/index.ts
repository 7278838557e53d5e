export { MovableClock } from './movable-clock.js';
export { createTestDatabase, type TestDatabase, type TestDatabaseOptions } from './test-database.js';
