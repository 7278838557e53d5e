import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { Inject, Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { Command, type CommandInput, Connections, Contributes, SetupError } from 'keelson/core';
import { Migrator } from 'keelson/database';
import { JobWorker } from 'keelson/jobs';
import { Demo } from './demo/demo.js';
import { SETTINGS, type Settings } from './settings.js';

@Injectable()
@Contributes(Command)
export class StartCommand implements Command {
  readonly name = 'start';
  readonly summary = 'Serve the app and work jobs, or with --web or --worker only one of the two';
  readonly flags = {
    all: { type: 'boolean' },
    web: { type: 'boolean' },
    worker: { type: 'boolean' },
  } as const;
  readonly boots = false;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly connections: Connections,
    private readonly migrator: Migrator,
    private readonly demo: Demo,
    private readonly worker: JobWorker,
    private readonly http: HttpAdapterHost,
  ) {}

  async run({ flags, boot, print }: CommandInput): Promise<void> {
    if (Object.keys(flags).length > 1) throw new SetupError('Choose one of --all, --web and --worker.');
    const { embedded } = this.connections;
    if (embedded) await this.migrator.migrate();
    await boot();
    if (embedded && (await this.demo.load())) print('Loaded the demo company.');
    const stopped = stopSignal();
    if (!flags.web) await this.worker.start();
    print(flags.worker ? 'Keelson is working jobs.' : `Keelson is running at ${await this.listen()}`);
    await stopped;
  }

  private async listen(): Promise<string> {
    const { HOST, PORT, KEELSON_BASE_PATH } = this.settings;
    const server = this.http.httpAdapter.getHttpServer() as Server;
    try {
      await once(server.listen(PORT, HOST), 'listening');
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      const isPort = code === 'EADDRINUSE' || code === 'EACCES';
      throw new SetupError(`Bad setting: ${isPort ? 'PORT' : 'HOST'}: cannot listen there (${message})`);
    }
    return `http://${isIPv6(HOST) ? `[${HOST}]` : HOST}:${(server.address() as AddressInfo).port}${KEELSON_BASE_PATH}`;
  }
}

/** The listeners stay, since npm and the terminal both pass a Ctrl-C on and the second must not cut the stop short. */
function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}
