import { Inject, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { OPERATIONS_OPTIONS, type OperationsSettings } from '../operations.options.js';
import { Probes } from '../probes/probes.js';

/** The allow and deny lists. They judge the client's address, which only a trusted proxy can speak for. */
@Injectable()
export class AddressRules {
  constructor(
    @Inject(OPERATIONS_OPTIONS) private readonly options: OperationsSettings,
    private readonly probes: Probes,
  ) {}

  admits(request: Request): boolean {
    const { allowAddresses, denyAddresses } = this.options;
    if (!denyAddresses.isEmpty && denyAddresses.has(request.ip)) return false;
    return allowAddresses.isEmpty || allowAddresses.has(request.ip) || this.probes.isListedProbe(request);
  }
}
