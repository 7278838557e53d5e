import { cpus, totalmem } from 'node:os';
import pg from 'pg';
import { postgresBin, startCluster } from '../../support/cluster.js';
import { interleaved, median, range, summarize } from './medians.js';
import { installPeers } from './peers.js';
import { startSide } from './side.js';

/** Runs a benchmark's module on a PostgreSQL server of its own, with durability on, and cleans up after it. */
export async function runBenchmark({ peers = {}, targets = {}, default: measure }, rounds) {
  if (!postgresBin)
    throw new Error("Benchmarks need PostgreSQL's server programs (initdb, pg_ctl) on this machine.");
  installPeers(peers);
  const cluster = await startCluster({ durable: true });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  process.once('exit', () => cluster.remove());

  const sides = [];
  const [figures, ratios, ranges] = [{}, {}, {}];
  let databases = 0;
  const bench = {
    sql,
    /** Creates a database, empty or as a copy of another, and answers its URL. */
    async database(template) {
      const name = `bench_${++databases}`;
      await sql(cluster.url, `CREATE DATABASE ${name} TEMPLATE ${template ? nameOf(template) : 'template0'}`);
      return new URL(name, cluster.url).href;
    },
    // Without FORCE it waits for connections that are still closing, whose owner would crash on the error.
    drop: (url) => sql(cluster.url, `DROP DATABASE ${nameOf(url)}`),
    side: (moduleUrl, env) => sides[sides.push(startSide(moduleUrl, env)) - 1],
    /** Ratios are taken within each round, whose samples met the machine in the same state. */
    async compare(measurements, ratiosOf) {
      const samples = await interleaved(measurements, rounds, (name, round, sample) =>
        console.error(`${name}, round ${round} of ${rounds}: ${JSON.stringify(rounded(sample))}`),
      );
      Object.assign(figures, summarize(samples, median));
      Object.assign(ratios, summarize(samples.map(ratiosOf), median));
      Object.assign(ranges, summarize(samples.map(ratiosOf), range));
    },
  };

  try {
    await measure(bench);
    const [{ server_version: version }] = await sql(cluster.url, 'SHOW server_version');
    return {
      ratios: rounded(ratios),
      ranges: rounded(ranges),
      targets: Object.fromEntries(
        Object.entries(targets).map(([key, { min = -Infinity, max = Infinity }]) => [
          key,
          { ...targets[key], met: ratios[key] >= min && ratios[key] <= max },
        ]),
      ),
      figures: rounded(figures),
      rounds,
      peers,
      machine: {
        cpu: `${cpus().length} × ${cpus()[0]?.model}`,
        memory: `${Math.round(totalmem() / 2 ** 30)} GiB`,
        node: `Node ${process.versions.node}`,
        postgres: `PostgreSQL ${version.split(' ')[0]}`,
      },
    };
  } finally {
    await Promise.all(sides.map((side) => side.stop()));
  }
}

async function sql(url, text, values) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

const nameOf = (url) => new URL(url).pathname.slice(1);

function rounded(value) {
  if (typeof value === 'number') return Number(value.toPrecision(4));
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, rounded(each)]));
}
