import { NestFactory } from '@nestjs/core';
import { OnChange } from 'keelson/audit';
import { JobWorker } from 'keelson/jobs';
import pg from 'pg';
import { AppModule } from '../../../dist/apps/server/src/app.module.js';
import { Employee } from '../../../dist/apps/server/src/people/employee.entity.js';
import { productionSettings } from '../import/keelson.js';

const PATIENCE_MS = 180_000;
const heard = { count: 0, wanted: Infinity, resolve: undefined };

class Listener {
  onChange(changes) {
    heard.count += changes.filter(({ operation }) => operation === heard.operation).length;
    if (heard.count >= heard.wanted) heard.resolve(performance.now());
  }
}
OnChange(Employee)(Listener);

/** Resolves to the time at which the listener has had so many changes of a kind, counted from now. */
function hearing(wanted, operation) {
  return new Promise((resolve, reject) => {
    Object.assign(heard, { count: 0, wanted, operation, resolve });
    setTimeout(() => reject(new Error(`The listener got ${heard.count} of ${wanted} changes.`)), PATIENCE_MS);
  });
}

/** Serves the reference app. Without a listener it runs no jobs either, and so follows no feed at all. */
export async function start(url, listens) {
  const app = await NestFactory.create(
    {
      module: class {},
      imports: [AppModule.with(productionSettings(url, listens ? 'all' : 'web'))],
      providers: listens ? [Listener] : [],
    },
    { logger: ['error'] },
  );
  await app.listen(0, '127.0.0.1');
  if (listens) await app.get(JobWorker).start();
  return app.getUrl();
}

let created;
export function expectCreated(count) {
  created = hearing(count, 'create');
}
export async function allCreated() {
  await created;
}

/** The milliseconds from each of so many commits, made as psql would, until the listener has it. */
export async function latencies(url, count) {
  const client = new pg.Client(url);
  await client.connect();
  const times = [];
  for (let index = 0; index < count; index++) {
    // Spreads the commits over the feed's interval.
    await new Promise((resolve) => setTimeout(resolve, (index * 37) % 250));
    const arrival = hearing(1, 'update');
    const sent = performance.now();
    await client.query(`UPDATE employee SET name = $1 WHERE staff_number = '1058'`, [`Name ${index}`]);
    times.push((await arrival) - sent);
  }
  await client.end();
  return times;
}
