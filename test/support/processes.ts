import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

type Environment = Record<string, string | undefined>;

/** A process of the built app, with only the settings that a test gives it. */
export class AppProcess {
  output = '';
  readonly child: ChildProcess;
  readonly exited: Promise<number | null>;

  constructor(program: string, args: string[], env: Environment, cwd = root) {
    const { PATH, HOME } = process.env;
    // A group of its own, which a signal can reach whole, as a terminal's Ctrl-C does.
    this.child = spawn(program, args, { cwd, detached: true, env: { PATH, HOME, PORT: '0', ...env } });
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.on('data', (chunk) => (this.output += chunk));
    this.exited = once(this.child, 'close').then(([code]) => code);
  }

  /** Waits until the output has the pattern, and answers the match. */
  async printed(pattern: RegExp): Promise<RegExpExecArray> {
    const ended = this.exited.then(() => true);
    while (!pattern.test(this.output)) {
      const isOver = await Promise.race([ended, once(this.child.stdout, 'data').then(() => false)]);
      if (isOver && !pattern.test(this.output))
        throw new Error(`The process ended without printing ${pattern}:\n${this.output}`);
    }
    return pattern.exec(this.output);
  }

  async address(): Promise<string> {
    return (await this.printed(/running at (\S+)\n/))[1];
  }

  async stop(signal: NodeJS.Signals = 'SIGKILL') {
    try {
      process.kill(-this.child.pid, signal);
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
    return this.exited;
  }
}

export function keelson(args: string[], env: Environment): AppProcess {
  return new AppProcess(process.execPath, ['dist/apps/server/src/main.js', ...args], env);
}

/** Runs a command to its end. */
export async function runKeelson(args: string[], env: Environment) {
  const command = keelson(args, env);
  return { code: await command.exited, output: command.output };
}
