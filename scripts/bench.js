// npm run bench -- <name> [--json] [--rounds <n>] [--no-build]
// A benchmark is test/bench/<name>.bench.js; docs/benchmarks.md says how to write one.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { runBenchmark } from '../test/bench/support/run.js';

const folder = new URL('../test/bench/', import.meta.url);
const names = readdirSync(folder).flatMap((file) => /^(.+)\.bench\.js$/.exec(file)?.[1] ?? []);

function refuse(reason) {
  console.error(
    `${reason}\nUsage: npm run bench -- <${names.join('|')}> [--json] [--rounds <n>] [--no-build]`,
  );
  process.exit(2);
}

function readArguments() {
  const options = {
    json: { type: 'boolean' },
    rounds: { type: 'string', default: '5' },
    'no-build': { type: 'boolean' },
  };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return refuse(error.message);
  }
}

const { positionals, values } = readArguments();
const [name] = positionals;
if (positionals.length !== 1 || !names.includes(name)) refuse('Name one benchmark.');
if (!/^[1-9]\d*$/.test(values.rounds)) refuse('--rounds takes a whole number.');

if (!values['no-build']) execFileSync('npm', ['run', 'build:server'], { stdio: ['ignore', 2, 2] });
const result = {
  name,
  ...(await runBenchmark(await import(new URL(`${name}.bench.js`, folder)), Number(values.rounds))),
};

if (values.json) console.log(JSON.stringify(result));
else {
  console.table(result.figures);
  console.table(
    Object.fromEntries(
      Object.entries(result.ratios).map(([key, ratio]) => [
        key,
        { ratio, ...result.ranges[key], ...result.targets[key] },
      ]),
    ),
  );
  console.log(`Medians of ${result.rounds} on ${Object.values(result.machine).join(', ')}`);
}
