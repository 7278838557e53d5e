import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setUp } from './set-up.js';

/** Installing or building would pull the files from under a server that is running. */
async function refuseIfRunning() {
  const lock = new URL('../dist/libs/database/src/embedded/folder-lock.js', import.meta.url);
  if (process.env.DATABASE_URL || !existsSync(lock)) return;
  // Under a name of its own, so that the server loads the file afresh after the build.
  const { lockFolder } = await import(`${lock}?before-build`);
  const unlock = lockFolder(resolve(process.env.KEELSON_DATA_DIR || '.data'));
  if (typeof unlock !== 'string') return unlock();
  console.error(unlock);
  process.exit(1);
}

const firstStarters = starters();
await setUp(refuseIfRunning);

/** The processes from here up to npm. Debian's shell stays between the two, where others replace themselves. */
function starters() {
  try {
    const [, name, above] = /\((.*)\) \S (\d+)/.exec(readFileSync(`/proc/${process.ppid}/stat`, 'utf8'));
    return name === 'sh' ? `${process.ppid} ${above}` : `${process.ppid}`;
  } catch {
    return `${process.ppid}`;
  }
}

// npm cannot pass a kill on, and a server left behind would keep its port and data folder.
if (process.env.npm_lifecycle_event === 'start') {
  setInterval(() => starters() === firstStarters || process.kill(process.pid, 'SIGTERM'), 200).unref();
}

// The server runs in this process, so that signals reach it.
process.argv.splice(2, 0, 'start');
await import('../dist/apps/server/src/main.js');
