import { type Actor, can, type Sql, sql } from 'keelson/core';
import { ROW } from '../../../core/src/internal.js';
import type { DeciderRule, Step, Transition } from '../definition/transition.js';
import type { Edge, Flow, Row } from '../flows/flow.js';
import { holderOf, peopleOf, type Authority } from './authority.js';
import { Progress } from './progress.js';

/** Why someone may or may not take a transition, from best to worst. */
export const verdicts = [
  'allowed',
  'not_now',
  'needed_later',
  'same_approver',
  'own_record',
  'other_step',
  'moved',
  'not_yours',
] as const;
export type Verdict = (typeof verdicts)[number];

/** A transition's steps with its defaults filled in. One without steps has a single, nameless one. */
export function stepsOf({ steps = [{ name: '' }], permission, assignee, alsoBy }: Transition): Step<Row>[] {
  return steps.map((step) => ({ permission, assignee, alsoBy, ...step }));
}

/** Whose rules say who may take an edge: those of the approval that it declines, else its own. */
function governing({ transition, approval }: Edge): Transition {
  return transition.declines && approval ? approval : transition;
}

/** Whether the holder has a permission for the edge, whatever the record. */
export function isPermitted(edge: Edge, authority: Authority): boolean {
  if (authority.onBehalfOf && (!edge.approval || edge.approval.task)) return false;
  return stepsOf(governing(edge)).some(
    ({ permission }) => permission && can(holderOf(authority), permission),
  );
}

/**
 * Who may move a workflow's records, as SQL. Inboxes, buttons and decisions all ask here, so they agree.
 * `verdict` and `waitingFor` go inside `progress.knowing`.
 */
export class Rights {
  readonly progress: Progress;

  constructor(
    private readonly flow: Flow,
    private readonly alias = ROW,
  ) {
    this.progress = new Progress(flow, alias);
  }

  /** A `Verdict`. It starts with `not_yours`, so that an outsider learns nothing of the state. */
  verdict(edge: Edge, authority: Authority): Sql {
    const rules = governing(edge);
    const steps = stepsOf(rules);
    const decidesAny = (among: (step: Step<Row>) => Sql | boolean): Sql =>
      sql.or(...steps.map((step) => sql.and(this.decides(rules, step, authority), among(step))));
    const strandsAt = (step: Step<Row>): Sql =>
      sql.and(this.strands(rules, step, authority), this.progress.isCurrent(rules, step));
    const isDelegated =
      !authority.onBehalfOf ||
      rules === edge.approval ||
      sql.or(...this.waitingFor(authority, (approval) => approval.transition === edge.approval));

    return sql`CASE
      WHEN ${decidesAny(() => true)} IS NOT TRUE THEN 'not_yours'
      WHEN ${this.flow.state(this.alias)} <> ${edge.from} THEN 'moved'
      WHEN ${sql.and(this.inScope(authority), isDelegated)} IS NOT TRUE THEN 'not_yours'
      WHEN ${this.isBarred(rules, authority)} THEN 'own_record'
      WHEN ${decidesAny((step) => this.progress.isCurrent(rules, step))} IS NOT TRUE THEN
        CASE WHEN ${decidesAny((step) => this.progress.isGiven(rules, step))} THEN 'moved' ELSE 'other_step' END
      WHEN ${sql.and(edge.role === 'approval' && this.repeats(rules, authority))} THEN 'same_approver'
      WHEN ${sql.and(edge.role === 'approval' && sql.or(...steps.map(strandsAt)))} THEN 'needed_later'
      WHEN ${sql.and(this.progress.holds(edge.transition))} IS NOT TRUE THEN 'not_now'
      ELSE 'allowed' END`;
  }

  /** The records that wait for the holder, as one condition for each step that it can give. */
  waitingFor(authority: Authority, among: (approval: Edge) => boolean = () => true): Sql[] {
    return this.flow.approvals.filter(among).flatMap(({ transition, from }) =>
      stepsOf(transition).flatMap((step) => {
        const assigned = this.decides(transition, { ...step, alsoBy: undefined }, authority);
        if (assigned === false || (transition.task && authority.onBehalfOf)) return [];
        return sql.and(
          sql`${this.flow.state(this.alias)} = ${from}`,
          assigned,
          this.inScope(authority),
          this.progress.holds(transition),
          this.isNear(transition),
          this.progress.isCurrent(transition, step),
          sql`NOT ${this.isBarred(transition, authority)}`,
          sql`NOT ${sql.and(this.repeats(transition, authority))}`,
          sql`NOT ${sql.and(this.strands(transition, step, authority))}`,
        );
      }),
    );
  }

  /**
   * Cheap conditions, of which each record that waits for the holder meets one. Each has no `OR` of the module's
   * making, so PostgreSQL can start from the index that suits the step's assignee.
   */
  candidatesFor(authority: Authority): Sql[] {
    const conditions = this.flow.approvals.flatMap(({ transition, from }) =>
      stepsOf(transition).flatMap((step) => {
        const assigned = this.decides(transition, { ...step, alsoBy: undefined }, authority);
        return assigned === false
          ? []
          : sql.and(sql`${this.flow.state(this.alias)} = ${from}`, this.isNear(transition), assigned);
      }),
    );
    return [...new Map(conditions.map((each) => [JSON.stringify(each.compile()), each])).values()];
  }

  /** A task's date. */
  due({ task }: Transition): Sql | undefined {
    return task && this.progress.row[task.due];
  }

  /**
   * Whether giving this step would use up someone whom the later steps cannot do without. Each step needs a different
   * person, so every set of them needs at least as many people as it has open steps (Hall's marriage theorem).
   */
  private strands(approval: Transition, { name }: Step<Row>, authority: Authority): Sql | false {
    const steps = stepsOf(approval);
    const holdersOf = ({ permission = '' }: Step<Row>): readonly Actor[] | undefined =>
      authority.laterApprovers?.get(permission);
    const later = steps.slice(steps.findIndex((step) => step.name === name) + 1).filter(holdersOf);
    const usedUp = peopleOf(authority);
    const shortages = subsetsOf(later).flatMap((set) => {
      if (!usedUp.some((person) => set.some(({ permission = '' }) => can(person, permission)))) return [];
      const givesAny = (person: Actor): Sql =>
        sql.or(...set.map((step) => this.couldGive(approval, step, person)));
      const others = new Map(
        set.flatMap((step) => holdersOf(step) ?? []).map((person) => [person.id, person]),
      );
      for (const { id } of usedUp) others.delete(id);
      const people = countOf([...others.values()].map(givesAny));
      const open = countOf(set.map((step) => this.progress.isOpen(approval, step)));
      return sql.and(sql.or(...usedUp.map(givesAny)), sql`${people} < ${open}`);
    });
    return shortages.length > 0 && sql`(${sql.or(...shortages)} IS TRUE)`;
  }

  /** Whether the step is open, and would be in this person's inbox when its turn came. */
  private couldGive(approval: Transition, step: Step<Row>, actor: Actor): Sql {
    return sql.and(
      this.decides(approval, { ...step, alsoBy: undefined }, { actor }),
      this.progress.isOpen(approval, step),
      this.inScope({ actor }),
      sql`NOT ${this.isBarred(approval, { actor })}`,
      sql`NOT ${sql.and(this.hasApproved(approval, { actor }))}`,
    );
  }

  private decides(
    { by }: Transition,
    { permission, assignee, alsoBy }: Step<Row>,
    authority: Authority,
  ): Sql | false {
    const holder = holderOf(authority);
    if (!permission || !can(holder, permission)) return false;
    const assigned = this.apply(assignee, holder);
    // A delegate gets what waits for the other person, not all that they could step into.
    const further = alsoBy !== undefined && !authority.onBehalfOf && this.apply(alsoBy, holder);
    if (assigned === false && further === false) return false;
    return sql.and(this.apply(by, holder), sql.or(assigned, further));
  }

  private inScope(authority: Authority): Sql {
    const { resource } = this.flow;
    const mayRead = peopleOf(authority).every((person) => resource.allows(person, 'read'));
    return sql.and(mayRead, resource.scope(holderOf(authority), this.alias));
  }

  private isNear(transition: Transition): Sql | true {
    const days = transition.task?.noticeDays;
    return (
      days === undefined ||
      sql`${this.due(transition)} <= ${this.flow.clock.today()}::date + ${days}::integer`
    );
  }

  private isBarred({ notBy = [] }: Transition, authority: Authority): Sql {
    const bars = peopleOf(authority).flatMap((person) =>
      notBy.map((rule) =>
        rule === 'submitter' ? sql`${this.progress.submitter} = ${person.id}` : this.apply(rule, person),
      ),
    );
    return sql`(${sql.or(...bars)} IS TRUE)`;
  }

  private hasApproved(approval: Transition, authority: Authority): Sql | false {
    const ids = peopleOf(authority).map(({ id }) => id);
    return this.progress.wasApprovedBy(approval, ids);
  }

  /** Whether they would give a second step. If the remaining steps are no longer needed, they may conclude. */
  private repeats(approval: Transition, authority: Authority): Sql | false {
    const { steps = [] } = approval;
    const anyOpen = sql`${sql.or(...steps.map((step) => this.progress.isOpen(approval, step)))} IS TRUE`;
    return steps.length > 0 && sql.and(this.hasApproved(approval, authority), anyOpen);
  }

  private apply(rule: DeciderRule<Row> | undefined, actor: Actor): Sql | boolean {
    return rule ? rule(this.progress.row, actor, this.progress.context) : true;
  }
}

/** Every subset but the empty one. */
function subsetsOf<Item>(items: readonly Item[]): Item[][] {
  return items.reduce<Item[][]>((sets, item) => [...sets, [item], ...sets.map((set) => [...set, item])], []);
}

/** How many of the conditions hold. */
function countOf(conditions: readonly Sql[]): Sql {
  return sql`(${sql.join([sql`0`, ...conditions.map((each) => sql`(${each} IS TRUE)::integer`)], ' + ')})`;
}
