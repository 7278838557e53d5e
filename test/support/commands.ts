import { runCli } from 'keelson/cli';
import { appForCommand } from '../../apps/server/src/app-for-command.js';
import { capturingOutput } from '../../libs/testing/src/leaks/captured-output.js';

/** Runs a command of the reference app in this process, which saves the seconds that a new one takes to load. */
export async function runCommand(argv: string[], env: NodeJS.ProcessEnv) {
  let code: number;
  const output = await capturingOutput(async () => {
    code = await runCli({ argv, create: () => appForCommand(argv, env) });
  });
  return { code, output };
}
