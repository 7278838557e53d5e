#!/usr/bin/env node
import { runCli } from 'keelson/cli';
import { appForCommand } from './app-for-command.js';

const argv = process.argv.slice(2);

process.exitCode = await runCli({ argv, create: () => appForCommand(argv, process.env) });

// A boot that failed half way may leave timers or connections behind.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
