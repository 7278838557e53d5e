import type { output, ZodObject } from 'zod';
import type { Input, Refusal, SystemTransition, Transition, UserTransition } from './transition.js';

type NoInput = ZodObject<Record<never, never>>;

/** What every workflow has, whatever its types. */
export interface AnyWorkflow {
  /** A new record has the first. */
  readonly states: readonly string[];
  readonly transitions: readonly Transition[];
  /** For the compiler only. */
  readonly types: { state: string; entity: unknown; inputs: unknown };
}

/** States, and the named transitions between them. Start one with `workflow()`. */
export class Workflow<State extends string, Entity, Inputs> implements AnyWorkflow {
  declare readonly types: { state: State; entity: Entity; inputs: Inputs };

  constructor(
    readonly states: readonly State[],
    readonly transitions: readonly Transition[] = [],
  ) {}

  /** Names the entity, so that rules and hooks know its properties. Import it with `import type`. */
  of<Record>(): Workflow<State, Record, Inputs> {
    return new Workflow(this.states, this.transitions);
  }

  /** Adds a transition. One name can be declared again from other states. */
  transition<Name extends string, Schema extends ZodObject = NoInput>(
    name: Name,
    options: Input<Schema> &
      (
        | UserTransition<State, Entity>
        | Refusal<State, Entity, keyof Inputs & string>
        | SystemTransition<State, Entity>
      ),
  ): Workflow<State, Entity, Inputs & { [Key in Name]: output<Schema> }> {
    const transition = { ...options, name, from: [options.from].flat() } as Transition;
    return new Workflow(this.states, [...this.transitions, transition]);
  }
}

/** Starts a workflow. A new record has the first state. */
export function workflow<const State extends string>(
  states: readonly [State, ...State[]],
): Workflow<State, Record<string, unknown>, unknown> {
  return new Workflow(states);
}

export type StateOf<Flow extends AnyWorkflow> = Flow['types']['state'];
export type TransitionOf<Flow extends AnyWorkflow> = keyof Flow['types']['inputs'] & string;
export type EntityOf<Flow extends AnyWorkflow> = Flow['types']['entity'];
export type InputOf<
  Flow extends AnyWorkflow,
  Name extends TransitionOf<Flow>,
> = Flow['types']['inputs'][Name];
