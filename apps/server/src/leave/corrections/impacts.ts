import { Injectable } from '@nestjs/common';
import {
  can,
  type Effect,
  type EffectJson,
  Effects,
  type EffectSource,
  ReadLog,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { inReach } from '../../people/reach.js';
import type { ImpactJson, Named, Period } from '../api.js';
import { periodOf } from '../days/count-days.js';
import { MANAGE_LEAVE } from '../permissions.js';

/** One person's recount: their balance before and after, and the requests whose days it changed. */
export interface Recount {
  readonly employeeId: string;
  readonly before: number;
  readonly after: number;
  readonly requests: readonly (Period & { id: string; days: number; daysAfter: number })[];
}

/** What a change does to people's leave, as forms, imports and bulk changes show it. */
@Injectable()
export class Impacts implements EffectSource<Recount> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly effects: Effects,
    private readonly readLog: ReadLog,
    private readonly translator: Translator,
  ) {}

  note(recounts: readonly Recount[]): void {
    this.effects.note(this, recounts);
  }

  /** Makes the change and rolls it back, so the preview cannot differ from the save. */
  rehearse(change: () => Promise<unknown>): Promise<ImpactJson & { effects: EffectJson[] }> {
    return this.effects.watch((noted) =>
      this.unit.rehearse(async () => {
        await change();
        return { ...(await this.impactOf(noted.of(this))), effects: await noted.describe() };
      }),
    );
  }

  async describe(recounts: readonly Recount[]): Promise<Effect[]> {
    const { actor, locale } = this.unit.call;
    const say = (key: string): string => this.translator.translate(locale, `effect.${key}`);
    const effect = (code: string, items: Effect['items']): Effect => ({ code, title: say(code), items });
    // Everyone who was recounted is counted. A count of those affected would let a caller search for absences.
    if (!can(actor, MANAGE_LEAVE))
      return [
        { ...effect('leave_recounted', []), total: new Set(recounts.map((each) => each.employeeId)).size },
      ];

    const { requests, balances } = await this.impactOf(recounts);
    const dates = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeZone: 'UTC' });
    return [
      effect(
        'leave_requests',
        requests.map(({ employee, startDate, endDate, daysBefore, daysAfter }) => ({
          subject: employee,
          detail: dates.formatRange(new Date(startDate), new Date(endDate)),
          before: daysBefore,
          after: daysAfter,
          warning: daysAfter === 0 ? say('stops_counting') : undefined,
        })),
      ),
      effect(
        'leave_balances',
        balances.map(({ employee, before, after }) => ({
          subject: employee,
          before,
          after,
          warning: after < 0 ? say('below_zero') : undefined,
        })),
      ),
    ];
  }

  private async impactOf(recounts: readonly Recount[]): Promise<ImpactJson> {
    const affected = new Map<string, Recount>();
    for (const recount of recounts)
      affected.set(recount.employeeId, combined(affected.get(recount.employeeId), recount));
    for (const [id, { before, after, requests }] of affected)
      if (before === after && requests.length === 0) affected.delete(id);

    // An office's holiday or policy also recounts those who have since moved to another.
    const people = await this.unit.query<Named>(
      sql`
      SELECT id, name AS label FROM employee
      WHERE id = ANY(${[...affected.keys()]}) AND ${inReach(sql`employee.id`, this.unit.actor)} ORDER BY name, id`,
    );
    const impact: ImpactJson = { requests: [], balances: [] };
    for (const employee of people) {
      const { before, after, requests } = affected.get(employee.id)!;
      if (before !== after) impact.balances.push({ employee, before, after });
      for (const request of requests) {
        const { id, days: daysBefore, daysAfter } = request;
        impact.requests.push({ id, employee, ...periodOf(request), daysBefore, daysAfter });
      }
    }
    this.readLog.note(
      'Employee',
      people.map(({ id }) => id),
    );
    this.readLog.note(
      'LeaveRequest',
      impact.requests.map(({ id }) => id),
    );
    return impact;
  }
}

/** Two recounts of one person as one, from the state before the first to the state after the second. */
function combined(first: Recount | undefined, second: Recount): Recount {
  if (!first) return second;
  const requests = new Map(first.requests.map((request) => [request.id, request]));
  for (const request of second.requests)
    requests.set(request.id, { ...request, days: requests.get(request.id)?.days ?? request.days });
  const changed = [...requests.values()].filter(({ days, daysAfter }) => days !== daysAfter);
  return { ...second, before: first.before, requests: changed };
}
