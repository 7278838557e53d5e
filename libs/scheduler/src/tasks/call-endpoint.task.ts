import { createHmac } from 'node:crypto';
import { Inject } from '@nestjs/common';
import { Clock, Problem, type RecordJson, Records, Resources, valueIn } from 'keelson/core';
import { z } from 'zod';
import { schedulerPermissions } from '../permissions.js';
import { SCHEDULER_OPTIONS, type SchedulerSettings } from '../scheduler.options.js';
import type { HandedRecords, TaskContext, TaskHandler, TaskResult } from './task-handler.js';
import { Task } from './task.decorator.js';

const params = z.object({
  url: z.url({ protocol: /^https?$/ }).max(2000),
  data: z.record(z.string(), z.unknown()).optional(),
  authorization: z
    .string()
    .max(4000)
    .regex(/^[ -~]+$/)
    .optional(),
});
type Params = z.output<typeof params>;

/** With the doubling waits between them, they outlast an outage of an hour. */
const WEBHOOK_ATTEMPTS = 8;

/** Posts a signed JSON body to a host that the operator has listed. */
@Task('http.call', {
  permission: schedulerPermissions.callHttp,
  params,
  secrets: ['authorization'],
  triggeredAttempts: WEBHOOK_ATTEMPTS,
})
export class CallEndpoint implements TaskHandler<Params> {
  constructor(
    @Inject(SCHEDULER_OPTIONS) private readonly options: SchedulerSettings,
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly clock: Clock,
  ) {}

  check({ url }: Params): void {
    this.settingsFor(url);
  }

  keepsSecrets(before: { url?: unknown }, after: { url?: unknown }): boolean {
    return URL.parse(String(before.url))?.origin === URL.parse(String(after.url))?.origin;
  }

  async run({ url, data, authorization }: Params, context: TaskContext): Promise<TaskResult> {
    const { secret, timeoutMs } = this.settingsFor(url);
    const { runId, deliveryId, script, source, event } = context;
    const changes = event && context.changes();
    const records = context.records && (await this.load(context.records));
    const body = JSON.stringify({ runId, deliveryId, script, source, event, changes, records, data });
    // What was read is in the log before it leaves.
    await context.checkpoint();
    const seconds = Math.floor(this.clock.now().getTime() / 1000);
    const signature = createHmac('sha256', secret).update(`${seconds}.${body}`).digest('hex');
    const deadline = AbortSignal.timeout(timeoutMs);

    const response = await fetch(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'keelson-signature': `t=${seconds},v1=${signature}`,
        ...(authorization && { authorization }),
      },
      body,
      redirect: 'manual',
      signal: AbortSignal.any([context.signal, deadline]),
    }).catch((cause: unknown) => {
      throw deadline.aborted
        ? new Problem(504, 'endpoint_timeout', { seconds: timeoutMs / 1000 })
        : new Problem(502, 'endpoint_unreachable', {}, { cause });
    });
    // The body is never read, so a script cannot be used to read an internal host's response.
    await response.body?.cancel();

    const { ok, status } = response;
    if (!ok) throw new Problem(status, status < 400 ? 'endpoint_redirected' : 'endpoint_refused', { status });
    return { statusCode: status };
  }

  private async load({ resource, ids, fields = [] }: HandedRecords): Promise<object> {
    const records = await this.records.getMany(this.resources.named(resource), ids);
    const itemOf = (record: RecordJson): object => ({
      id: record.id,
      _label: record._label,
      ...Object.fromEntries(fields.map((field) => [field, valueIn(record, field)])),
    });
    return { resource, items: records.map(itemOf) };
  }

  private settingsFor(url: string): NonNullable<SchedulerSettings['http']> {
    const { http } = this.options;
    const { protocol, host, username, password } = new URL(url);
    if (username || password) throw Problem.invalid({ field: 'url', code: 'url_credentials' });
    // Parsed with the same scheme, so that "example.com:443" and "example.com" agree.
    if (http?.hosts.some((listed) => URL.parse(`${protocol}//${listed}`)?.host === host)) return http;
    const hosts = http?.hosts.join(', ') ?? '';
    throw Problem.invalid({ field: 'url', code: hosts ? 'host_not_listed' : 'no_hosts', params: { hosts } });
  }
}
