export { AgentsModule } from './agents.module.js';
export type { AgentsOptions } from './agents.options.js';
