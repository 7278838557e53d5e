import { type Model, type Sql, sql } from 'keelson/core';
import type { EntryRow } from '../trail/entry-row.js';
import type { ReaderRights } from './record-access.js';
import type { ResourceAccess } from './resource-access.js';

/** An entry without what its reader may not see. */
export interface VisibleRow extends EntryRow {
  readonly withheld: boolean;
  /** The fields to leave out of its diff. */
  readonly hidden: readonly string[];
}

/** These say what kind of thing was tried, and nothing about a record. Any other action or problem might. */
const GENERIC_ACTIONS = ['read', 'create', 'update', 'delete', 'export', 'import', 'reveal'];
const GENERIC_PROBLEMS = ['forbidden', 'not_found', 'reason_required', 'reauth_required', 'browser_only'];

/** An entry about child rows holds no other field, so its first tells. */
const IN_ROWS = '^[^.]+[.]-?[0-9]+[.]';

/** A declared action is logged as `<resource>.<name>`. Its name may tell what a hidden field holds. */
const IS_DECLARED_ACTION = sql`(about.screen_model IS NOT NULL AND stored.action ^@ (stored.screen || '.'))`;

/**
 * The trail as one reader may see it: an entry says no more about a record than the record would. Every list, count,
 * filter, search, history and export reads from `source`, so none can match what is not shown.
 *
 * An entry is open if the reader may read its record. Otherwise it keeps only who did what kind of thing, to which
 * type of record, and when.
 */
export class VisibleEntries {
  private readonly resources: readonly ResourceAccess[];
  /** The resources of which the reader may not see everything. */
  private readonly restricted: readonly ResourceAccess[];
  private readonly concealing: readonly ResourceAccess[];

  /** `onlyModel` saves planning time: restricted records of other models then count as unreadable, untested. */
  constructor(
    private readonly rights: ReaderRights,
    private readonly onlyModel?: string,
  ) {
    this.resources = rights.resources;
    this.restricted = rights.resources.filter((each) => !each.seesEverything);
    this.concealing = rights.resources.filter((each) => each.concealsRows && this.isTested(each));
  }

  /**
   * `FROM … WHERE …`, with the visible row as `entry`. A condition may name the `stored` row only to repeat, for an
   * index, what it asks of `entry`. `OFFSET 0` has each step computed once a row.
   */
  source(where: Sql): Sql {
    const { readsValues } = this.rights;
    const screenModels = Object.fromEntries(this.resources.map((each) => [each.resource.name, each.model]));
    return sql`
      FROM keelson_audit_entries AS stored,
        LATERAL (SELECT ${subjectOf('stored')} AS subject,
          ${JSON.stringify(screenModels)}::jsonb ->> stored.screen AS screen_model,
          coalesce(stored.model = ANY (${modelsOf(this.resources)}), false) AS is_resource OFFSET 0) AS about,
        LATERAL (SELECT ${this.hiddenFields(sql`stored.model`, sql`about.subject`)} AS hidden,
          ${this.hiddenFiles()} AS hidden_files,
          ${this.visibleReads()} AS reads,
          ${this.isRestricted(sql`about.screen_model`)}
            AND about.screen_model IS DISTINCT FROM stored.model AS is_side_effect OFFSET 0) AS access,
        LATERAL (SELECT ${this.isOpen()} AS open,
          about.is_resource OR ${readsValues} AS has_values,
          coalesce(cardinality(access.hidden), 0) = 0 AS has_all_fields OFFSET 0) AS verdict,
        LATERAL (SELECT ${this.columns()}) AS entry
      WHERE ${sql.and(where, this.isListed())}`;
  }

  private isOpen(): Sql {
    const revealsState = this.byModel(this.restricted, sql`stored.model`, sql`false`, (each) =>
      sql.or(each.revealsState(sql`stored.action`, sql`access.hidden`)),
    );
    return sql`CASE
      WHEN ${revealsState} THEN false
      WHEN stored.kind = 'action' AND ${IS_DECLARED_ACTION} AND cardinality(access.hidden) > 0 THEN false
      WHEN stored.fields <> '{}' AND stored.fields <@ access.hidden_files THEN false
      WHEN stored.reads <> '{}' THEN access.reads IS NOT NULL AND (about.subject IS NULL OR access.hidden IS NOT NULL)
      WHEN access.is_side_effect AND (stored.record IS NULL OR NOT about.is_resource) THEN false
      WHEN stored.kind = 'update' AND stored.fields <> '{}' AND stored.fields <@ access.hidden THEN false
      WHEN stored.fields[1] ~ ${IN_ROWS} AND split_part(stored.fields[1], '.', 1) = ANY (access.hidden) THEN false
      ELSE access.hidden IS NOT NULL END`;
  }

  private columns(): Sql {
    const withValues = sql`verdict.open AND verdict.has_values`;
    // A change that a restricted screen made to another record shows, but not where it came from.
    const withContext = sql`verdict.open AND NOT access.is_side_effect`;
    // An entry without a record shares its request with those of the records that the action was done to.
    const showsActionName = sql`verdict.has_all_fields
      AND (stored.record IS NOT NULL OR NOT ${this.isRestricted(sql`about.screen_model`)})`;
    return sql`
      stored.id, stored.at, stored.ok, stored.via_agent, stored.request_id, stored.user_name, stored.kind,
      stored.operation, stored.model, NULL::jsonb AS revealed_for,
      verdict.open AND stored.erased AS erased,
      CASE WHEN verdict.open THEN stored.record END AS record,
      CASE WHEN verdict.open THEN access.reads END AS reads,
      CASE WHEN verdict.open THEN stored.fields END AS fields,
      CASE WHEN ${withValues} THEN stored.old_values END AS old_values,
      CASE WHEN ${withValues} THEN stored.new_values END AS new_values,
      CASE WHEN ${withValues} THEN
        CASE WHEN verdict.has_all_fields THEN stored.transition ELSE stored.transition - 'comment' END
      END AS transition,
      CASE WHEN verdict.open AND verdict.has_all_fields AND access.reads IS NOT DISTINCT FROM stored.reads
        THEN stored.revealed END AS revealed,
      CASE WHEN ${withContext} OR stored.record IS NULL OR about.screen_model = stored.model
        THEN stored.screen END AS screen,
      CASE WHEN ${IS_DECLARED_ACTION} AND NOT (${showsActionName}) THEN NULL
        WHEN ${withContext} OR (stored.action = ANY (${GENERIC_ACTIONS}) AND stored.transition IS NULL)
        THEN stored.action END AS action,
      CASE WHEN ${withContext} OR stored.problem = ANY (${GENERIC_PROBLEMS}) THEN stored.problem END AS problem,
      CASE WHEN ${withContext} THEN stored.details END AS details,
      CASE WHEN stored.reason IS NOT NULL AND ${withContext} AND ${this.showsReason()} THEN stored.reason END AS reason,
      CASE WHEN ${withValues} AND ${this.showsFilters()} THEN stored.export
        ELSE stored.export || '{"sort": "", "filters": []}' END AS export,
      coalesce(access.hidden, '{}') || access.hidden_files || ${this.undeclaredColumns()} AS hidden,
      NOT verdict.open OR NOT verdict.has_values AND coalesce(stored.fields <> '{}', false) AS withheld`;
  }

  /**
   * A call that shows one record also shows those that it points to, and so would tell whom it is about. Records of
   * one model therefore show only if no other model of the call is restricted, unless the screen is their own.
   */
  private visibleReads(): Sql {
    const restricted = sql`${modelsOf(this.restricted)}::text[]`;
    const onRestrictedScreen = this.isRestricted(sql`about.screen_model`);
    // A sensitive screen logs its parameters under its own name. They may name anyone.
    const hiddenModel = this.rights.readsValues ? sql`NULL::text` : sql`stored.screen`;
    return sql`CASE
      WHEN stored.reads IS NULL OR NOT (${onRestrictedScreen} OR stored.reads ?| (${restricted} || ${hiddenModel}))
        THEN stored.reads
      ELSE (SELECT jsonb_object_agg(model, ids) FROM (
        SELECT part.model, jsonb_agg(item.id ORDER BY item.place) AS ids
        FROM jsonb_each(stored.reads) AS part (model, ids),
          jsonb_array_elements_text(part.ids) WITH ORDINALITY AS item (id, place)
        WHERE part.model IS DISTINCT FROM ${hiddenModel}
          AND (part.model = about.screen_model OR NOT (${onRestrictedScreen} OR (stored.reads - part.model) ?| ${restricted}))
          AND ${this.hiddenFields(sql`part.model`, sql`item.id`)} IS NOT NULL
        GROUP BY part.model) AS kept) END`;
  }

  /** Free text may speak of any field, and of anything else that its screen showed. */
  private showsReason(): Sql {
    const { user, readsValues } = this.rights;
    // The trail does not know who may see what a hand-written screen keeps about a record.
    const followsKnownRules = sql`stored.screen IS NULL OR about.screen_model IS NOT NULL
      OR ${readsValues} AND (stored.record IS NULL OR NOT about.is_resource)`;
    return sql.or(
      sql`stored.user_name = ${user}`,
      sql.and(
        sql`verdict.has_values AND verdict.has_all_fields`,
        followsKnownRules,
        ...this.concealing.map((each) => this.reasonStaysInScope(each)),
      ),
    );
  }

  /** One reason covers all that its author opens for some minutes, so it may be about any of those records. */
  private reasonStaysInScope(access: ResourceAccess): Sql {
    const { model } = access;
    const subject = subjectOf('other');
    return sql`(stored.user_name, stored.reason) NOT IN (
      SELECT other.user_name, other.reason FROM keelson_audit_entries AS other
      WHERE other.reason IS NOT NULL AND other.ok AND (
        other.model = ${model} AND ${subject} IS NOT NULL AND ${access.hiddenFields(subject)} IS NULL
        OR EXISTS (SELECT FROM jsonb_array_elements_text(other.reads -> ${model}::text) AS item (id)
          WHERE ${access.isOutOfScope(sql`item.id`)})))`;
  }

  /** Filters say something about every exported row, and about the records that they reach through a relation. */
  private showsFilters(): Sql {
    const paths = this.resources.flatMap(({ model, resource }) =>
      resource.fields
        .filter(({ column }) => this.restricted.some((each) => each.resource.model.entity === column.target))
        .map(({ name }) => `${model}.${name}.`),
    );
    return sql`stored.export IS NOT NULL AND NOT ${this.isRestricted(sql`stored.model`)} AND NOT EXISTS (
      SELECT FROM jsonb_array_elements(stored.export -> 'filters') AS used (term)
      WHERE (stored.model || '.' || (used.term ->> 'field')) ^@ ANY (${paths}::text[]))`;
  }

  /** A column without `@Field()` needs `audit.read_values`, and may be a copy of a hidden field. */
  private undeclaredColumns(): Sql {
    const byModel = this.resources.map(({ model, resource }) => [model, undeclaredIn(resource.model)]);
    return sql`ARRAY(SELECT jsonb_array_elements_text(${JSON.stringify(Object.fromEntries(byModel))}::jsonb -> stored.model)
      WHERE NOT (${this.rights.readsValues} AND verdict.has_all_fields))`;
  }

  /**
   * The number of steps in a call tells one kind of record from another, and a call that also touches an open record
   * tells whom it is about. So an entry that is not open is listed only as the first of a call that has no such record.
   */
  private isListed(): Sql {
    // A reader who sees all confidential records but those about themselves must not learn that there is one.
    const isConcealed = this.byModel(this.concealing, sql`stored.model`, sql`false`, (each) =>
      each.isOutOfScope(sql`about.subject`),
    );
    const inCall = (condition: Sql): Sql => sql`EXISTS (
      SELECT FROM keelson_audit_entries AS other WHERE other.request_id = stored.request_id AND ${condition})`;
    // The first test is a special case of the second, which keeps a large import from being searched for each row.
    return sql`CASE WHEN verdict.open THEN true
      WHEN ${inCall(sql`other.id = stored.id - 1 AND other.ok = stored.ok`)} THEN false
      WHEN ${inCall(sql`other.id < stored.id AND other.ok = stored.ok`)} THEN false
      WHEN ${isConcealed} THEN false
      ELSE NOT ${inCall(sql`other.model <> stored.model AND other.record IS NOT NULL
        AND other.model = ANY (${modelsOf(this.resources)})
        AND ${this.hiddenFields(sql`other.model`, sql`other.record`)} IS NOT NULL`)} END`;
  }

  private hiddenFields(model: Sql, id: Sql): Sql {
    return this.byModel(this.restricted, model, sql`'{}'::text[]`, (each) =>
      this.isTested(each) ? each.hiddenFields(id) : sql`NULL::text[]`,
    );
  }

  private hiddenFiles(): Sql {
    const none = sql`'{}'::text[]`;
    const guarding = this.resources.filter((each) => each.guardedFiles.length > 0);
    return this.byModel(guarding, sql`stored.model`, none, (each) => {
      const names = each.guardedFiles.map(({ name }) => name);
      return sql`CASE WHEN stored.fields && ${names}::text[] THEN ${each.hiddenFiles(sql`stored.record`)} ELSE ${none} END`;
    });
  }

  private isTested({ model }: ResourceAccess): boolean {
    return (this.onlyModel ?? model) === model;
  }

  private isRestricted(model: Sql): Sql {
    return sql`coalesce(${model} = ANY (${modelsOf(this.restricted)}), false)`;
  }

  private byModel(
    resources: readonly ResourceAccess[],
    model: Sql,
    otherwise: Sql,
    value: (access: ResourceAccess) => Sql,
  ): Sql {
    if (resources.length === 0) return otherwise;
    const cases = resources.map((each) => sql`WHEN ${each.model} THEN ${value(each)}`);
    return sql`(CASE ${model} ${sql.join(cases, ' ')} ELSE ${otherwise} END)`;
  }
}

function undeclaredIn({ columns, fields, collections, undeclaredLinks }: Model): string[] {
  return [
    ...columns
      .filter((column) => !column.holdsAdded && !fields.some((field) => field.column === column))
      .map(({ field }) => field),
    ...undeclaredLinks.map(({ name }) => name),
    ...collections.flatMap(({ name, table }) => undeclaredIn(table).map((inner) => `${name}.${inner}`)),
  ];
}

function modelsOf(resources: readonly ResourceAccess[]): string[] {
  return resources.map((each) => each.model);
}

/** The one record that an entry is about, if any: its own, the one that was opened, or the only one that was read. */
function subjectOf(alias: string): Sql {
  const entry = sql.identifier(alias);
  return sql`coalesce(${entry}.record, ${entry}.details ->> 'opened',
    CASE WHEN jsonb_array_length(${entry}.reads -> ${entry}.model) = 1 THEN ${entry}.reads -> ${entry}.model ->> 0 END)`;
}
