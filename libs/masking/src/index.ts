export { MaskingModule, type MaskingOptions } from './masking.module.js';
