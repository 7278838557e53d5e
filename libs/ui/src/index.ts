export { UiModule } from './ui.module.js';
export type { UiOptions } from './ui.options.js';
