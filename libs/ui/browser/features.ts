import type { Feature } from './app/feature.js';

/** The screens of Keelson's own modules. Each shows itself only where its module is installed. */
export const builtInFeatures: Feature[] = [
  // One line a feature.
];
