import { Inject, Injectable } from '@nestjs/common';
import { Contributes, Eraser, type ErasureSubject } from 'keelson/core';
import { JobStore } from '../store/job-store.js';

/** Blanks the reasons for retries and cancellations that name a person. The acts themselves stay. */
@Injectable()
@Contributes(Eraser)
export class ReasonEraser implements Eraser {
  readonly name = 'job_reasons';

  constructor(@Inject(JobStore) private readonly store: JobStore) {}

  count({ identifiers }: ErasureSubject): Promise<number> {
    return this.store.reasonsNaming(identifiers.filter(Boolean), false);
  }

  erase({ identifiers }: ErasureSubject): Promise<number> {
    return this.store.reasonsNaming(identifiers.filter(Boolean), true);
  }
}
