/** Reads Redis's `INFO` for the settings under which it can lose a job that it has accepted. */
export function redisWarnings(info: string): string[] {
  const setting = (name: string): string | undefined => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
  const policy = setting('maxmemory_policy') ?? 'unknown';
  return [
    policy !== 'noeviction' &&
      `Redis may evict jobs: its maxmemory-policy is ${policy}. Set it to noeviction.`,
    setting('aof_enabled') !== '1' &&
      'Redis keeps no append-only log, so a restart can lose jobs. Set appendonly to yes.',
  ].filter((warning) => warning !== false);
}
