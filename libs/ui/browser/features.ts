import { apiReference } from './api-reference/index.js';
import type { Feature } from './app/feature.js';
import { audit } from './audit/index.js';
import { customFields } from './custom-fields/index.js';
import { imports } from './import/index.js';
import { jobs } from './jobs/index.js';
import { mailbox } from './mailbox/index.js';
import { privacy } from './privacy/index.js';
import { reason } from './reason/index.js';
import { resources } from './resources/index.js';
import { scheduler } from './scheduler/index.js';
import { undo } from './undo/index.js';
import { workflow } from './workflow/index.js';
import { session } from './session/index.js';

/** The screens of Keelson's own modules. Each shows itself only where its module is installed. */
export const builtInFeatures: Feature[] = [
  // One line a feature.
  apiReference,
  audit,
  privacy,
  undo,
  imports,
  jobs,
  mailbox,
  workflow,
  customFields,
  resources,
  reason,
  session,
  scheduler,
];
