import { Injectable } from '@nestjs/common';
import {
  Clock,
  type ListQuery,
  Problem,
  Problems,
  type Resource,
  Resources,
  type Sql,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { QueryGuard } from 'keelson/resources';
import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { parseListQuery } from '../../../core/src/internal.js';
import { SavedViews } from '../../../resources/src/internal.js';
import { isSearchable } from '../triggers/event-sources.js';

export const filterSchema = z.object({
  resource: z.string(),
  view: z.string().max(200).optional(),
  filter: z.string().max(500).optional(),
  dateField: z.string().optional(),
  withinDays: z.int().min(-3660).max(3660).optional(),
  fields: z.array(z.string()).max(100).optional(),
});
type Filter = z.output<typeof filterSchema>;

/** Reads the filter of a script as the current actor, and refuses a wrong one with a 422. */
@Injectable()
export class RecordFilter {
  constructor(
    private readonly resources: Resources,
    private readonly views: SavedViews,
    private readonly guard: QueryGuard,
    private readonly problems: Problems,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  resourceOf({ resource: name, fields = [] }: Filter): Resource {
    const sources = this.resources.all.filter((each) => isSearchable(each, this.unit.actor));
    const resource = sources.find((each) => each.name === name);
    if (!resource) throw notAmong('resource', sources);
    const { allFields } = resource.model;
    if (!fields.every((field) => allFields.some((each) => each.name === field)))
      throw notAmong('fields', allFields);
    return resource;
  }

  /** A statement for the `id` and the `place` of each record that matches. */
  async select(resource: Resource, given: Filter): Promise<Sql> {
    const text = [await this.viewOf(resource, given), given.filter?.replace(/^\?/, '')]
      .filter(Boolean)
      .join('&');
    const dates = this.dateFilters(resource, given);
    const field = given.filter || !given.view ? 'filter' : 'view';
    try {
      const query = parseListQuery(text, ['columns']);
      const guarded = await this.guard.guard(resource, { ...query, filters: [...query.filters, ...dates] });
      // A list drops such a filter and says so. Here nobody would notice that more records match.
      if (guarded.ignoredFilters.length > 0)
        throw Problem.invalid(...guarded.ignoredFilters.map((field) => ({ field, code: 'filter_masked' })));
      return sql`SELECT ${resource.id()} AS id, row_number() OVER (ORDER BY ${guarded.orderBy}) AS place
        FROM ${guarded.from} WHERE ${guarded.where}`;
    } catch (error) {
      if (!(error instanceof Problem && error.details.errors)) throw error;
      const { locale } = this.unit.call;
      throw Problem.invalid(
        ...error.details.errors.map((each) => ({
          field,
          code: each.code,
          message: `${each.field}: ${this.problems.describe(each, locale).message}`,
        })),
      );
    }
  }

  /** Only the user's own views count, so that nobody else can change what runs in their name. */
  private async viewOf(resource: Resource, { view: wanted }: Filter): Promise<string | undefined> {
    if (wanted === undefined) return undefined;
    const view = (await this.views.list(resource.name)).find(({ id, name }) => [id, name].includes(wanted));
    if (!view) throw Problem.invalid({ field: 'view', code: 'no_such_view', params: { name: wanted } });
    return view.query;
  }

  private dateFilters(
    resource: Resource,
    { dateField: field, withinDays: days }: Filter,
  ): ListQuery['filters'] {
    if (field === undefined && days === undefined) return [];
    if (days === undefined) throw Problem.invalid({ field: 'withinDays', code: 'required' });
    const dates = resource.fields.filter(({ kind, column }) => kind === 'date' && !column.mask);
    if (!field || !dates.some(({ name }) => name === field)) throw notAmong('dateField', dates);
    const today = Temporal.PlainDate.from(this.clock.today(this.unit.call.timeZone));
    return [
      { field, operator: 'gte', values: [today.add({ days: Math.min(days, 0) }).toString()] },
      { field, operator: 'lte', values: [today.add({ days: Math.max(days, 0) }).toString()] },
    ];
  }
}

function notAmong(field: string, choices: readonly { name: string }[]): Problem {
  return Problem.invalid({
    field,
    code: 'not_choice',
    params: { choices: choices.map(({ name }) => name).join(', ') },
  });
}
