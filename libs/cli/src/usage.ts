import type { Command } from 'keelson/core';

export function usageOf(program: string, { name, args = [], flags = {} }: Command): string {
  const options = Object.entries(flags).map(([flag, { type }]) =>
    type === 'string' ? `[--${flag} <value>]` : `[--${flag}]`,
  );
  return [program, name, ...args.map((arg) => `<${arg}>`), ...options].join(' ');
}

export function helpFor(program: string, commands: readonly Command[]): string {
  return commands
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map((command) => `${usageOf(program, command)}\n    ${command.summary}`)
    .join('\n');
}
