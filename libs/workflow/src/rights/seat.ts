import type { Actor } from 'keelson/core';

/** The capacity in which someone decides: as themselves, or as another's delegate. */
export interface Seat {
  readonly actor: Actor;
  readonly onBehalfOf?: Actor;
}

/** Whose permissions and rows count. */
export function holderOf({ actor, onBehalfOf }: Seat): Actor {
  return onBehalfOf ?? actor;
}

/** Everyone to whom "not by" and "different people" apply. */
export function peopleOf({ actor, onBehalfOf }: Seat): Actor[] {
  return onBehalfOf ? [actor, onBehalfOf] : [actor];
}
