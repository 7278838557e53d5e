import { Get } from '@nestjs/common';
import { Describe, SignedIn } from 'keelson/core';
import { z } from 'zod';
import { KeelsonController } from '../../core/src/internal.js';
import type { OpenApiJson } from './api.js';
import { OpenApi } from './open-api.js';

@KeelsonController()
export class OpenApiController {
  constructor(private readonly openApi: OpenApi) {}

  @Get('openapi.json')
  @SignedIn()
  @Describe('This document', z.looseObject({ openapi: z.string() }))
  document(): OpenApiJson {
    return this.openApi.document();
  }
}
