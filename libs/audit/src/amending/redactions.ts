import type { ErasureSubject, Sql } from 'keelson/core';
import type { TextPlace } from '../../../core/src/internal.js';
import { Mentions } from './mentions.js';

/** The `field` of a record's workflow comments. */
export const COMMENT = 'comment';

const nothing = new Mentions([]);

export function placeKey({ model, record, field }: TextPlace): string {
  return JSON.stringify([model, record, field]);
}

/** Says which mentions an erasure removes from which text. */
export class Redactions {
  /** For text that belongs to no record's field, such as a reason. */
  readonly elsewhere: Mentions;
  private readonly chosen?: ReadonlyMap<string, Mentions>;
  private readonly all: Mentions;

  constructor({ identifiers, chosen }: Pick<ErasureSubject, 'identifiers' | 'chosen'>) {
    this.elsewhere = new Mentions(identifiers);
    this.all = new Mentions([...identifiers, ...(chosen ?? []).flatMap((each) => each.identifiers)]);
    // Many places share a few lists of identifiers, and each list is compiled only once.
    const compiled = new Map<string, Mentions>();
    const compile = (list: readonly string[]): Mentions => {
      const mentions = compiled.get(list.join('\0')) ?? new Mentions(list);
      compiled.set(list.join('\0'), mentions);
      return mentions;
    };
    this.chosen = chosen && new Map(chosen.map((each) => [placeKey(each), compile(each.identifiers)]));
  }

  at(place: TextPlace): Mentions {
    return this.chosen ? (this.chosen.get(placeKey(place)) ?? nothing) : this.elsewhere;
  }

  /** A regular expression that matches every text which any of the redactions would change. */
  get pattern(): string {
    return this.all.pattern;
  }

  /** A SQL condition that admits every text which any of the redactions would change. */
  mayChange(text: Sql): Sql | false {
    return this.all.mayBeIn(text);
  }
}
