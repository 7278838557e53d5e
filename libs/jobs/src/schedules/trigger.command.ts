import { Injectable } from '@nestjs/common';
import { Command, type CommandInput, Contributes } from 'keelson/core';
import { Jobs } from '../jobs.service.js';

@Injectable()
@Contributes(Command)
export class TriggerCommand implements Command {
  readonly name = 'jobs trigger';
  readonly summary = 'Queue a run of a scheduled job for a worker to take';
  readonly args = ['name'];

  constructor(private readonly jobs: Jobs) {}

  async run({ args: [name = ''], print }: CommandInput): Promise<void> {
    print(`Triggered ${name} as run ${await this.jobs.trigger(name)}.`);
  }
}
