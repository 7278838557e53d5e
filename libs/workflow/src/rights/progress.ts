import { type Columns, type Sql, sql } from 'keelson/core';
import { ROW } from '../../../core/src/internal.js';
import type { RuleContext, Step, Transition } from '../definition/transition.js';
import type { Flow, Row } from '../flows/flow.js';

/**
 * How far a record's approvals have come, as SQL. The rules on who may decide ask this many times over, and PostgreSQL
 * plans each copy of a subquery. So the answers are columns, which only an expression inside `knowing` can read.
 */
export class Progress {
  readonly row: Columns<Row>;
  readonly context: RuleContext;
  /** The id of the user who last submitted the record. */
  readonly submitter = sql`keelson_progress.keelson_submitter`;

  constructor(
    private readonly flow: Flow,
    private readonly alias = ROW,
  ) {
    this.row = flow.resource.columns(alias);
    this.context = {
      now: flow.clock.now(),
      submitter: this.submission('user_id'),
      partlyApproved: sql.and(this.standing(sql`true`)),
    };
  }

  knowing(expression: Sql): Sql {
    const steps = this.flow.workflow.transitions.flatMap((approval) =>
      (approval.steps ?? []).flatMap((step) => [
        sql`${sql.and(this.holds(step))} AS ${this.columnOf('needed', approval, step)}`,
        sql`${sql.and(this.hasStanding(approval, sql`move.step = ${step.name}`))} AS ${this.columnOf('given', approval, step)}`,
      ]),
    );
    // Without the offset, PostgreSQL would put a copy in each place where a column is read.
    return sql`(SELECT ${expression}
      FROM (SELECT ${sql.join([sql`${this.context.submitter} AS keelson_submitter`, ...steps])} OFFSET 0) keelson_progress)`;
  }

  /** `FROM` and `WHERE` for the record's moves, which have the alias `move`. */
  moves(): Sql {
    return sql`FROM keelson_workflow_moves move
      WHERE move.model = ${this.flow.model} AND move.record = ${this.flow.resource.id(this.alias)}::text`;
  }

  /** A column of the move that last submitted the record. */
  submission(column: 'id' | 'user_id'): Sql {
    return sql`(SELECT move.${sql.raw(column)} ${this.moves()} AND move.submits ORDER BY move.id DESC LIMIT 1)`;
  }

  /** Whether the `when` of a transition or step holds. */
  holds({ when }: Pick<Step<Row>, 'when'>): Sql | true {
    return when ? when(this.row, this.context) : true;
  }

  /** The names of the steps that the record still needs, in order. */
  openSteps(approval: Transition): Sql {
    const names = (approval.steps ?? []).map(
      (step) => sql`CASE WHEN ${this.isOpen(approval, step)} THEN ${step.name}::text END`,
    );
    return sql`array_remove(ARRAY[${sql.join(names)}]::text[], NULL)`;
  }

  /** The first step that is open. Where none is, the first of all. */
  isCurrent(approval: Transition, { name }: Step<Row>): Sql | true {
    const { steps = [] } = approval;
    const index = steps.findIndex((step) => step.name === name);
    const [open, ...later] = steps.slice(index).map((step) => this.isOpen(approval, step));
    const earlier = steps.slice(0, index).map((step) => this.isOpen(approval, step));
    const none = (conditions: Sql[]): Sql => sql`${sql.or(...conditions)} IS NOT TRUE`;
    if (!open) return true;
    return index === 0 ? sql.or(none(later), open) : sql.and(none(earlier), open);
  }

  isOpen(approval: Transition, step: Step<Row>): Sql {
    return sql`(keelson_progress.${this.columnOf('needed', approval, step)} AND NOT ${this.isGiven(approval, step)})`;
  }

  isGiven(approval: Transition, step: Step<Row>): Sql | false {
    return approval.steps !== undefined && sql`keelson_progress.${this.columnOf('given', approval, step)}`;
  }

  /** Whether one of these users gave a step, or had it given for them. */
  wasApprovedBy(approval: Transition, userIds: readonly string[]): Sql | false {
    return this.hasStanding(approval, sql`ARRAY[move.user_id, move.on_behalf_of_id] && ${userIds}::text[]`);
  }

  private columnOf(fact: 'needed' | 'given', approval: Transition, { name }: Step<Row>): Sql {
    const step = approval.steps?.findIndex((each) => each.name === name);
    return sql.raw(`${fact}_${this.flow.workflow.transitions.indexOf(approval)}_${step}`);
  }

  private hasStanding({ name, steps }: Transition, condition: Sql): Sql | false {
    return steps !== undefined && this.standing(sql`move.transition = ${name} AND ${condition}`);
  }

  /** An approval is valid while the record keeps the version that it was given for, whatever path writes it. */
  private standing(condition: Sql): Sql | false {
    const { version } = this.flow.resource.model;
    if (!version) return false;
    // Without the offset, PostgreSQL may read every move that was ever made, rather than look these up.
    return sql`EXISTS (SELECT ${this.moves()}
      AND move.stands_at = ${sql.identifier(this.alias, version.name)} AND ${condition} OFFSET 0)`;
  }
}
