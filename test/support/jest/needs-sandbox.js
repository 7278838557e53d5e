import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

/** `@nestjs/typeorm` keeps one list of entities for a process, so an app of a spec's own would mix with the reference app. */
const OWN_APP = /@Entity\(|@Module\(|createTestingModule|startTestApp|\/examples\//;
const FAKE_TIMERS = /useFakeTimers/;

/** Whether a spec, or a helper that it imports, would disturb other specs that share its modules. */
export function needsSandbox(file, seen = new Set()) {
  if (seen.has(file) || !existsSync(file)) return false;
  const source = readFileSync(file, 'utf8');
  const helpers = [...source.matchAll(/from '(\.[^']+)\.js'/g)]
    .map(([, path]) => join(dirname(file), `${path}.ts`))
    .filter((path) => !path.includes(`${sep}src${sep}`));
  seen.add(file);
  return OWN_APP.test(source) || FAKE_TIMERS.test(source) || helpers.some((each) => needsSandbox(each, seen));
}
