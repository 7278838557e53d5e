import { z } from 'zod';

export interface AuditOptions {
  /** Seconds between this process's rounds of sealing; 5 unless told. `false` leaves it to other processes. */
  sealEverySeconds?: number | false;
}

export const AUDIT_OPTIONS = Symbol('AuditOptions');

export const auditOptions = z.strictObject({
  sealEverySeconds: z.union([z.number().positive().max(86_400), z.literal(false)]).default(5),
});

export type AuditSettings = z.output<typeof auditOptions>;
