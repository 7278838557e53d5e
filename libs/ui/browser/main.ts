import { startApp } from './app/start-app.js';
import { builtInFeatures } from './features.js';

startApp(builtInFeatures);
