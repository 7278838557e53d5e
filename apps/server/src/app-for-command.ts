import type { INestApplicationContext } from '@nestjs/common';
import { asksForHelp } from 'keelson/cli';
import { createApp } from './create-app.js';
import { readSettings } from './settings.js';

/** Builds the reference app in the role that a command needs. */
export function appForCommand(
  argv: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<INestApplicationContext> {
  if (asksForHelp(argv)) return createApp(readSettings({}, 'help'));
  if (argv[0] === 'openapi') return createApp(readSettings(env, 'help'));
  if (argv[0] === 'doctor') {
    const settings = readSettings(env, 'command');
    const unconnected = () => createApp({ ...settings, role: 'help' });
    // It reports a database that it cannot reach, and goes on to the other checks.
    return settings.DATABASE_URL ? createApp(settings).catch(unconnected) : unconnected();
  }
  const role = argv.includes('--web') ? 'web' : argv.includes('--worker') ? 'worker' : 'all';
  return createApp(readSettings(env, argv[0] === 'start' ? role : 'command'));
}
