import { Injectable } from '@nestjs/common';
import { type Problem, Problems, UnitOfWork } from 'keelson/core';

/** Why a record, or some of its fields, stay. Without `detail`, the message is `undo.kept.<code>`. */
export interface Kept {
  readonly id: string;
  readonly code: string;
  readonly fields?: readonly string[];
  readonly detail?: string;
}

export interface Outcome {
  readonly undone: number;
  readonly kept: readonly Kept[];
}

export function merged(outcomes: readonly Outcome[]): Outcome {
  return {
    undone: outcomes.reduce((sum, { undone }) => sum + undone, 0),
    kept: outcomes.flatMap(({ kept }) => kept),
  };
}

/** Undoes records in sets, although a rule or the database refuses a set without naming the record at fault. */
@Injectable()
export class Attempts {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly problems: Problems,
  ) {}

  /** Halves a group that is refused until each record at fault is alone. `onRefused` learns of it before the next try. */
  async run<Item extends { id: string }>(
    group: readonly Item[],
    work: (group: readonly Item[]) => Promise<Outcome>,
    onRefused?: (item: Item, error: unknown) => Promise<void>,
  ): Promise<Outcome> {
    if (group.length === 0) return merged([]);
    try {
      return await this.unit.savepoint(() => work(group));
    } catch (error) {
      const problem = this.problems.from(error);
      if (problem.status >= 500 || problem.code === 'busy') throw error;
      if (group.length > 1) {
        const half = Math.ceil(group.length / 2);
        const first = await this.run(group.slice(0, half), work, onRefused);
        return merged([first, await this.run(group.slice(half), work, onRefused)]);
      }
      await onRefused?.(group[0]!, error);
      return { undone: 0, kept: [this.explain(group[0]!.id, problem)] };
    }
  }

  explain(id: string, problem: Problem): Kept {
    const { code, detail, errors = [] } = this.problems.answer(problem, this.unit.call.locale);
    return {
      id,
      code: errors[0]?.code ?? code,
      detail: errors.map(({ message }) => message).join(' ') || detail,
    };
  }
}
