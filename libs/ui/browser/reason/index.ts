import type { Feature } from '../app/feature.js';
import { ReasonPrompt } from './reason-prompt.js';

export const reason: Feature = { shell: [ReasonPrompt] };
