import { Injectable } from '@nestjs/common';
import { Contributes, type Metric, MetricSource, sql, UnitOfWork } from 'keelson/core';
import type { ConsumerJson } from '../api.js';
import { type Consumer, Consumers } from './consumers.js';
import { chainWhere, changesIn } from './positions.js';

/** Counting a longer backlog would slow down the screen that is meant to show it. */
const MOST_COUNTED = 10_000;

/** How far behind each consumer is. The figures come from the database, so every process reports the same ones. */
@Contributes(MetricSource)
@Injectable()
export class FeedStatus implements MetricSource {
  constructor(
    private readonly consumers: Consumers,
    private readonly unit: UnitOfWork,
  ) {}

  async list(): Promise<ConsumerJson[]> {
    const list: ConsumerJson[] = [];
    for (const consumer of this.consumers.all) list.push(...(await this.describe(consumer)));
    return list.sort((a, b) => a.name.localeCompare(b.name));
  }

  async collect(): Promise<Metric[]> {
    const list = await this.list();
    const gauge = (name: string, help: string, valueOf: (consumer: ConsumerJson) => number): Metric => ({
      name: `keelson_feed_${name}`,
      help,
      type: 'gauge',
      samples: list.map((each) => ({ labels: { consumer: each.name }, value: valueOf(each) })),
    });
    return [
      gauge('waiting_changes', `Changes not yet taken, up to ${MOST_COUNTED}`, (each) => each.waiting),
      gauge(
        'oldest_waiting_seconds',
        'The age of the oldest of them',
        (each) => each.oldestWaitingSeconds ?? 0,
      ),
      gauge('failures', 'How often in a row the current batch has failed', (each) => each.failures),
    ];
  }

  private async describe({ name, models }: Consumer): Promise<ConsumerJson[]> {
    const ahead = chainWhere(sql`position > consumer.position AND entry_id > starts_after`);
    const rows = await this.unit.read<Omit<ConsumerJson, 'retryAt'> & { retryAt: Date | null }>(sql`
      SELECT name, failures, error_code AS "errorCode", retry_at AS "retryAt", backlog.*
      FROM keelson_feed_consumers AS consumer, LATERAL (
        SELECT count(*)::int AS waiting, extract(epoch FROM now() - min(at))::float8 AS "oldestWaitingSeconds" FROM (
          SELECT entry.at FROM ${changesIn(ahead, models)} ORDER BY chain.position LIMIT ${MOST_COUNTED}
        ) AS oldest
      ) AS backlog
      WHERE name = ${name}`);
    return rows.map((row) => ({ ...row, retryAt: row.retryAt?.toISOString() ?? null }));
  }
}
