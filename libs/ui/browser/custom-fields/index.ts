import { lazy } from 'react';
import type { Feature } from '../app/feature.js';

export const customFields: Feature = {
  forms: { 'custom-fields': lazy(() => import('./field-form.js')) },
};
