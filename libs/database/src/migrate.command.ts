import { Injectable } from '@nestjs/common';
import { Command, type CommandInput, Contributes } from 'keelson/core';
import { Migrator } from './migrator.js';

@Injectable()
@Contributes(Command)
export class MigrateCommand implements Command {
  readonly name = 'migrate';
  readonly summary = 'Bring the database schema up to date';
  readonly boots = false;

  constructor(private readonly migrator: Migrator) {}

  async run({ print }: CommandInput): Promise<void> {
    for (const name of await this.migrator.migrate()) print(`Ran ${name}`);
    print('The schema is up to date.');
  }
}
