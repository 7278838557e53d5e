import { z } from 'zod';

export const anchorSchema = z.object({
  position: z.int().min(0),
  link: z.string().regex(/^([0-9a-f]{64})?$/),
});
