import { Get, Header, Headers } from '@nestjs/common';
import { z } from 'zod';
import { type ProgressJson, progressSchema } from '../api.js';
import { Describe, KeelsonController, Public } from '../http/route.decorators.js';
import { Batches, PROGRESS_HEADER } from './batches.js';

/** It looks nobody up, since the work in question may hold the only connection. The key is the caller's secret. */
@KeelsonController('progress')
@Public()
export class ProgressController {
  constructor(private readonly batches: Batches) {}

  @Get()
  @Header('Cache-Control', 'no-store')
  @Describe(
    'How far the request with the same X-Keelson-Progress header has come',
    z.object({ progress: progressSchema.nullable() }),
  )
  get(@Headers(PROGRESS_HEADER) key = ''): { progress: ProgressJson | null } {
    return { progress: this.batches.progressOf(key) ?? null };
  }
}
