import { ConsoleLogger } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { JsonLogger } from 'keelson/operations';
import { AppModule } from './app.module.js';
import type { Settings } from './settings.js';

/** Builds the reference app. It is not started: `init` or `listen` does that. */
export async function createApp(settings: Settings): Promise<NestExpressApplication> {
  // Nest would print a failed boot with its stack; the command prints the message alone.
  const app = await NestFactory.create<NestExpressApplication>(AppModule.with(settings), {
    logger: false,
    abortOnError: false,
  });
  // A command's output is for a person or a pipe, and no place for a log. Errors go to standard error.
  const isCommand = settings.role === 'command' || settings.role === 'help';
  app.useLogger(isCommand ? new ConsoleLogger({ logLevels: ['error'] }) : app.get(JsonLogger));
  return app;
}
