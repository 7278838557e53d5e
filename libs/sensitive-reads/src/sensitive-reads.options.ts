import { z } from 'zod';

export interface SensitiveReadsOptions {
  /** How long a reason keeps its screen open. 15 unless told. */
  reasonMinutes?: number;
}

export const SENSITIVE_READS_OPTIONS = Symbol('SensitiveReadsOptions');

export const sensitiveReadsOptions = z.strictObject({ reasonMinutes: z.number().positive().default(15) });

export type SensitiveReadsSettings = z.output<typeof sensitiveReadsOptions>;
