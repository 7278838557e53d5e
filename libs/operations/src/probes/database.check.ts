import { Injectable } from '@nestjs/common';
import { Connections, Contributes, ReadinessCheck } from 'keelson/core';

@Contributes(ReadinessCheck)
@Injectable()
export class DatabaseCheck implements ReadinessCheck {
  readonly name = 'database';

  constructor(private readonly connections: Connections) {}

  async check(): Promise<void> {
    await this.connections.quickQuery('SELECT 1');
  }
}
