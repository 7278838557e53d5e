import { Injectable } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import {
  Connections,
  type ListQuery,
  Problem,
  type Resource,
  Resources,
  type Sql,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { type Filter, parseSort, type SortTerm } from '../../../core/src/internal.js';
import { collectionCondition } from '../collections/collection-filter.js';
import { collectionNamed } from '../collections/kinds.js';
import { searchCondition } from '../search/search.js';
import { conditionOf, operatorsOf } from './conditions.js';
import { Ordering } from './ordering.js';
import { Source, type Term } from './source.js';

/** A client's query, cut down to what the actor may ask. The resource's table has the alias `ROW`. */
export interface GuardedQuery {
  readonly from: Sql;
  /** The row scope, the filters and the search. */
  readonly where: Sql;
  readonly orderBy: Sql;
  /** Masked or encrypted fields whose filter, sort or grouping was dropped. */
  readonly ignored: string[];
  /** The part of `ignored` that was a filter: the query matches more rows than were asked for. */
  readonly ignoredFilters: string[];
}

export interface QueryPlan extends GuardedQuery {
  readonly source: Source;
  readonly ordering: Ordering;
  readonly group?: Term;
}

/** Every list, count, export and bulk action passes here: declared fields only, in scope, and no inference on masks. */
@Injectable()
export class QueryGuard {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly translator: Translator,
    private readonly trail: AuditTrail,
    private readonly connections: Connections,
  ) {}

  /** For a hand-written list or report. */
  guard<Entity>(resource: Resource<Entity>, query: ListQuery): Promise<GuardedQuery> {
    return this.plan(resource as unknown as Resource, query);
  }

  /** @internal */
  sourceOf(resource: Resource, on?: string): Source {
    const { actor, locale } = this.unit.call;
    return new Source(resource, actor, this.translator.languageOf(locale), this.resources, on);
  }

  /** @internal */
  async plan(resource: Resource, query: ListQuery): Promise<QueryPlan> {
    const source = this.sourceOf(resource);
    const filters = query.filters
      .filter(({ field }) => !resource.collection(field))
      .map((filter) => ({ filter, term: termOf(source, filter.field) }));
    const asked = sortingOf(source, query.sort);
    const grouping = sortingOf(
      source,
      query.group === undefined ? [] : [{ field: query.group, descending: false }],
    );

    const possible = [...filters, ...asked].filter(isPossible);
    const used = await this.usable(source, possible.map(({ term }) => term).filter(isMasked));
    const kept = (use: Use): boolean =>
      isPossible(use) && (!isMasked(use.term) || used.includes(use.term.path));
    const groups = (use: Use): boolean => isPossible(use) && !isMasked(use.term);
    const dropped = [
      ...[...filters, ...asked].filter((use) => !kept(use)),
      ...grouping.filter((use) => !groups(use)),
    ];
    const ignored = pathsOf(dropped.map(({ term }) => term));
    if (used.length + ignored.length > 0) this.trail.noteQuery(resource.model.name, { used, ignored });

    const [group] = grouping.filter(groups);
    const sorting = asked.some(kept)
      ? asked.filter(kept)
      : sortingOf(source, parseSort(defaultSortOf(resource))).filter(kept);
    const groupOrder = group && (sorting.find(({ term }) => term.path === group.term.path) ?? group);
    const order = groupOrder ? [groupOrder, ...sorting.filter((each) => each !== groupOrder)] : sorting;
    const ordering = new Ordering(resource, order, used.length > 0, this.connections.embedded);
    const conditions = filters.filter(kept).map(({ term, filter }) => conditionOf(term, filter));
    for (const filter of query.filters) {
      const collection = collectionNamed(resource, filter.field);
      if (collection) conditions.push(collectionCondition(source, collection, filter));
    }
    return {
      source,
      from: source.from,
      where: sql.and(
        source.scope,
        resource.notErased(),
        ...conditions,
        query.search === undefined || (await searchCondition(this.unit, source, query.search)),
      ),
      ordering,
      orderBy: ordering.orderBy,
      group: group?.term,
      ignored,
      ignoredFilters: pathsOf(filters.filter((each) => !kept(each)).map(({ term }) => term)),
    };
  }

  /** The masked terms that the actor may reveal on every row in scope. One row short would let a filter probe it. */
  private async usable(source: Source, masked: Term[]): Promise<string[]> {
    const usable: Term[] = [];
    for (const term of new Map(masked.map((each) => [each.path, each])).values()) {
      const { revealable = false } = term;
      const exceptions = sql`SELECT FROM ${source.from} WHERE ${source.scope} AND (${revealable}) IS NOT TRUE LIMIT 1`;
      if (typeof revealable === 'boolean' ? revealable : (await this.unit.read(exceptions)).length === 0)
        usable.push(term);
    }
    return pathsOf(usable);
  }
}

export function defaultSortOf({ declaration, labelField }: Resource): string {
  return declaration.sort ?? labelField?.name ?? '';
}

function termOf(source: Source, path: string): Term {
  const term = source.term(path);
  if (!term) throw Problem.invalid({ field: path, code: 'unknown_field' });
  return term;
}

function sortingOf(source: Source, sort: readonly SortTerm[]): { term: Term; descending: boolean }[] {
  return sort.map(({ field, descending }) => {
    const term = source.resource.collection(field) ? undefined : termOf(source, field);
    if (!term || ['json', 'choices', 'files'].includes(term.field.kind))
      throw Problem.invalid({ field, code: 'not_sortable' });
    return { term, descending };
  });
}

/** A filter on a term, or else a sort. */
interface Use {
  readonly term: Term;
  readonly filter?: Filter;
}

/** The database can only compare ciphertexts for equality. */
function isPossible({ term: { field }, filter }: Use): boolean {
  return !field.column.encrypted || (filter !== undefined && operatorsOf(field).includes(filter.operator));
}

function isMasked(term: Term): boolean {
  return term.field.column.mask !== undefined;
}

function pathsOf(terms: Term[]): string[] {
  return [...new Set(terms.map(({ path }) => path))];
}
