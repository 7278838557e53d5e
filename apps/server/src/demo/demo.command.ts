import { Injectable } from '@nestjs/common';
import { Command, type CommandInput, Connections, Contributes, SetupError } from 'keelson/core';
import { Migrator } from 'keelson/database';
import { Demo } from './demo.js';

@Injectable()
@Contributes(Command)
export class DemoCommand implements Command {
  readonly name = 'demo';
  readonly summary = 'Load the demo company into an empty database';
  readonly boots = false;

  constructor(
    private readonly demo: Demo,
    private readonly connections: Connections,
    private readonly migrator: Migrator,
  ) {}

  async run({ boot, print }: CommandInput): Promise<void> {
    if (this.connections.embedded) await this.migrator.migrate();
    await boot();
    if (!(await this.demo.load()))
      throw new SetupError('The database already holds a company, so the demo was not loaded.');
    print('Loaded the demo company.');
  }
}
