import { startApp } from '#ui';
import { builtInFeatures } from '#ui/features';

startApp([
  ...builtInFeatures,
  // The reference app's own pages.
]);
