import { Injectable } from '@nestjs/common';
import { Command, type CommandInput, Contributes } from 'keelson/core';
import { OpenApi } from './open-api.js';

@Injectable()
@Contributes(Command)
export class OpenApiCommand implements Command {
  readonly name = 'openapi';
  readonly summary = 'Print the OpenAPI document';
  readonly boots = false;

  constructor(private readonly openApi: OpenApi) {}

  async run({ print }: CommandInput): Promise<void> {
    print(JSON.stringify(this.openApi.document(), null, 2));
  }
}
