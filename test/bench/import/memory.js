const MB = 1024 * 1024;

/** This process's resident memory in megabytes: now, and at its highest so far. */
export function memory() {
  return { now: process.memoryUsage.rss() / MB, peak: (process.resourceUsage().maxRSS * 1024) / MB };
}
