import { Injectable } from '@nestjs/common';
import { Contributes, type Metric, MetricSource } from 'keelson/core';
import type { JobTypeJson } from '../api.js';
import { JobRuns } from './job-runs.js';

const epochSeconds = (instant: string | null): number | null => (instant ? Date.parse(instant) / 1000 : null);

const figuresByType: [name: string, help: string, valueOf: (type: JobTypeJson) => number | null][] = [
  [
    'oldest_waiting_seconds',
    'How long the oldest due run has waited',
    (type) => type.oldestWaitingSeconds ?? 0,
  ],
  ['attempts_total', 'Attempts that have ended', (type) => type.runs - type.counts.running],
  ['failures_total', 'Attempts that have failed', (type) => type.failures],
  [
    'last_start_timestamp_seconds',
    'When an attempt last started',
    (type) => epochSeconds(type.lastStartedAt),
  ],
  ['last_end_timestamp_seconds', 'When an attempt last ended', (type) => epochSeconds(type.lastEndedAt)],
];

/** The figures come from the store, so every process reports the same ones. */
@Injectable()
@Contributes(MetricSource)
export class JobMetrics implements MetricSource {
  constructor(private readonly runs: JobRuns) {}

  async collect(): Promise<Metric[]> {
    const { types, schedules, workers } = await this.runs.queueOverview();

    return [
      ...figuresByType.map(([name, help, valueOf]) =>
        metric(
          name,
          help,
          types.map((type) => ({ labels: { type: type.name }, value: valueOf(type) })),
        ),
      ),
      metric(
        'runs',
        'Stored runs by state',
        types.flatMap(({ name, counts }) =>
          Object.entries(counts).map(([state, value]) => ({ labels: { type: name, state }, value })),
        ),
      ),
      metric(
        'last_error_info',
        'The code of the last failure',
        types.flatMap(({ name, lastErrorCode: code }) =>
          code ? [{ labels: { type: name, code }, value: 1 }] : [],
        ),
      ),
      metric(
        'next_run_timestamp_seconds',
        'When a schedule is next due',
        schedules
          .filter(({ declared }) => declared)
          .map(({ name, nextRunAt }) => ({ labels: { type: name }, value: epochSeconds(nextRunAt) })),
      ),
      metric('live_workers', 'Workers with a recent heartbeat', [
        { value: workers.filter(({ live }) => live).length },
      ]),
      metric(
        'worker_heartbeat_timestamp_seconds',
        'When a worker was last heard from',
        workers.map(({ id, seenAt }) => ({ labels: { worker: id }, value: epochSeconds(seenAt) })),
      ),
    ];
  }
}

interface Sample {
  labels?: Record<string, string>;
  value: number | null;
}

function metric(name: string, help: string, samples: Sample[]): Metric {
  return {
    name: `keelson_jobs_${name}`,
    help,
    type: name.endsWith('_total') ? 'counter' : 'gauge',
    samples: samples.flatMap(({ labels, value }) => (value === null ? [] : [{ labels, value }])),
  };
}
