import { Get, HttpCode, Param, Post } from '@nestjs/common';
import { Describe, QueryInput, Repeatable, SignedIn } from 'keelson/core';
import { z } from 'zod';
import { KeelsonController } from '../../../core/src/internal.js';
import { type ImportsJson, importsSchema, type UndoJson, undoSchema } from '../api.js';
import { ImportHistory } from './import-history.js';
import { Undo } from './undo.js';

const listQuery = z.strictObject({
  resource: z.string().max(200).optional(),
  cursor: z
    .string()
    .regex(/^\d{1,18}$/)
    .optional(),
  limit: z.coerce.number().int().min(1).max(500).default(50),
});

@KeelsonController('imports')
@SignedIn()
export class ImportsController {
  constructor(
    private readonly history: ImportHistory,
    private readonly undo: Undo,
  ) {}

  @Get()
  @Describe('List the imports and bulk changes that I could have made, newest first', importsSchema)
  list(@QueryInput(listQuery) query: z.output<typeof listQuery>): Promise<ImportsJson> {
    return this.history.list(query);
  }

  @Post(':id/undo/preview')
  @Repeatable()
  @HttpCode(200)
  @Describe('Show what undoing an import or a bulk change would do', undoSchema)
  preview(@Param('id') id: string): Promise<UndoJson> {
    return this.undo.preview(id);
  }

  @Post(':id/undo')
  @HttpCode(200)
  @Describe('Undo an import or a bulk change; needs the permission that it needed', undoSchema)
  run(@Param('id') id: string): Promise<UndoJson> {
    return this.undo.run(id);
  }
}
