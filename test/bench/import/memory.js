import { readFileSync } from 'node:fs';

const MB = 1024 * 1024;

/** This process's resident memory in megabytes: now, and at its highest so far. */
export function memory() {
  // Not `maxRSS`, which starts at the peak of the parent process.
  const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'));
  return { now: process.memoryUsage.rss() / MB, peak: (kilobytes * 1024) / MB };
}
