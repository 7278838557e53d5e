import { createInterface, type Interface } from 'node:readline';
import { Injectable, Logger } from '@nestjs/common';
import { Problems, Translator } from 'keelson/core';
import { Jobs } from '../jobs.service.js';

/** Takes triggers from a console, for hosts whose panel can type into a process but not start another. */
@Injectable()
export class StdinTriggers {
  private readonly logger = new Logger('Jobs');
  private lines: Interface | undefined;

  constructor(
    private readonly jobs: Jobs,
    private readonly problems: Problems,
    private readonly translator: Translator,
  ) {}

  start(input: NodeJS.ReadableStream): void {
    this.lines = createInterface({ input, terminal: false }).on(
      'line',
      (line) => void this.obey(line.trim()),
    );
  }

  stop(): void {
    this.lines?.close();
  }

  private async obey(line: string): Promise<void> {
    if (line === '') return;
    const name = /^(?:keelson\s+)?jobs\s+trigger\s+(\S{1,100})$/.exec(line)?.[1];
    // The line is not repeated, since it could be a password meant for another console.
    if (!name) return this.logger.warn('The console takes one command: jobs trigger <name>');
    try {
      this.logger.log(`Triggered ${name} as run ${await this.jobs.trigger(name)}.`);
    } catch (error) {
      this.logger.warn(this.problems.answer(error, this.translator.defaultLocale).detail);
    }
  }
}
