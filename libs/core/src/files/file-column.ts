import { Column } from 'typeorm';
import { z } from 'zod';
import type { FileJson } from '../api.js';
import { declareColumn } from '../models/declarations.js';
import { checkOptions } from '../wiring/configurable.js';

const limits = z.object({
  /** The allowed endings, such as `pdf`. Any by default. */
  types: z
    .array(z.string().regex(/^[a-z0-9]+$/, 'must be an ending in lower case, such as "pdf"'))
    .min(1)
    .optional(),
  /** For each file. 25 MB by default. */
  maxBytes: z
    .int()
    .positive()
    .default(25 * 1024 * 1024),
  /** 100 by default. With 1, a new file replaces the old one. */
  maxFiles: z.int().positive().default(100),
});

export type FileLimits = z.output<typeof limits>;

export interface FileColumnOptions extends z.input<typeof limits> {
  /** The column's name in SQL. */
  name?: string;
}

/** A `jsonb` column that lists a record's files, or is null. `FilesModule` keeps their content. */
export function FileColumn({ name, ...options }: FileColumnOptions = {}): <Key extends string>(
  prototype: { [Name in Key]?: FileJson[] | null },
  property: Key,
) => void {
  return (prototype, property) => {
    const files = checkOptions(`${prototype.constructor.name}.${property}`, limits.strict(), options);
    declareColumn(prototype, property, { files });
    Column({ name, type: 'jsonb', nullable: true })(prototype, property);
  };
}
