import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Eraser, type ErasureSubject, Extensions, Models } from 'keelson/core';
import { Mentions, placeKey, TrailEraser } from '../../../audit/src/internal.js';
import { type RecordText, Secrets, type TextPlace } from '../../../core/src/internal.js';
import { fieldAt, isPersonal } from '../map/columns.js';
import { DataMap } from '../map/data-map.js';
import type { StoredText } from '../map/free-text.js';
import type { MatchKind, PersonIdentifiers } from '../people/identifiers.js';
import { contains } from '../people/person.js';
import { TextSearch } from '../people/text-search.js';

/** The `source` of the reasons, export filters and details in the audit trail. */
export const TRAIL = 'trail';

/** Matches of one kind in one field of one record, with that field's history. */
export interface RecordCandidate extends RecordText {
  readonly id: string;
  readonly match: MatchKind;
  /** The match is only in the record's history. */
  readonly past: boolean;
}

/** Matches of one kind in a module's data, which can only be chosen together. */
export interface ModuleCandidate {
  readonly id: string;
  readonly match: MatchKind;
  /** An eraser's name, or `TRAIL`. */
  readonly source: string;
  readonly count: number;
}

export type Candidate = RecordCandidate | ModuleCandidate;

export interface Search {
  readonly candidates: Candidate[];
  /** The current text of each field that may contain a match. */
  readonly stored: StoredText[];
  /** How many fields of held records contain a match. They are not offered. */
  readonly held: number;
}

const kinds: MatchKind[] = ['unique', 'shared', 'name'];

export function isTicked({ match }: Candidate): boolean {
  return match === 'unique';
}

/** Searches everything outside a person's own records for their identifiers. */
@Injectable()
export class Candidates {
  private readonly key: Buffer;

  constructor(
    private readonly map: DataMap,
    private readonly models: Models,
    private readonly texts: TextSearch,
    private readonly trail: TrailEraser,
    private readonly extensions: Extensions,
    secrets: Secrets,
  ) {
    this.key = secrets.key('erasure candidates');
  }

  async find(
    subject: ErasureSubject,
    identifiers: PersonIdentifiers,
    options: { lock: boolean },
  ): Promise<Search> {
    const any = new Mentions(kinds.flatMap((kind) => identifiers[kind]));
    const { stored, inModules, inTrail } = await this.texts.find(any.pattern, options);
    const current = [
      ...stored.map(({ model, record, field, text }) => ({ model, record, field, text })),
      ...inModules.filter((text) => 'record' in text),
    ];
    const past = inTrail.filter((text) => 'record' in text).filter((text) => !this.isSomeonesOwn(text));

    const isTheirs = contains(subject.records);
    const isHeld = contains(subject.held ?? new Map());
    // Current texts come last, so that they replace past ones of the same place below.
    const texts = [
      ...past.map((text) => ({ ...text, past: true })),
      ...current.map((text) => ({ ...text, past: false })),
    ].filter((each) => !isTheirs(each) && any.areIn(each.text));
    const inRecords = kinds.flatMap((match) => {
      const mentions = new Mentions(identifiers[match]);
      const found = texts.filter((each) => !isHeld(each) && mentions.areIn(each.text));
      const byPlace = new Map(found.map((text) => [placeKey(text), text]));
      return [...byPlace].map(([place, text]) => ({ ...text, match, id: this.idOf(subject, match, place) }));
    });
    return {
      candidates: [...inRecords, ...(await this.inModules(subject, identifiers))],
      stored,
      held: new Set(texts.filter(isHeld).map(placeKey)).size,
    };
  }

  private async inModules(
    subject: ErasureSubject,
    identifiers: PersonIdentifiers,
  ): Promise<ModuleCandidate[]> {
    const lists = kinds.map((kind) => identifiers[kind]);
    const counts = new Map([[TRAIL, await this.trail.countInNotes(subject, lists)]]);
    for (const eraser of this.extensions.all(Eraser)) {
      const count = (list: readonly string[]): Promise<number> =>
        eraser.count({ ...subject, identifiers: list, chosen: [] });
      // What an eraser counts without any identifier is linked to the person, and goes in any case.
      const linked = await count([]);
      const more: number[] = [];
      for (const list of lists) more.push(list.length > 0 ? (await count(list)) - linked : 0);
      counts.set(eraser.name, more);
    }
    return [...counts].flatMap(([source, byKind]) =>
      kinds
        .map((match, index) => ({
          id: this.idOf(subject, match, source),
          match,
          source,
          count: byKind[index] ?? 0,
        }))
        .filter(({ count }) => count > 0),
    );
  }

  /** Another person's or user's own name or address is never a mention, even when it is the same. */
  private isSomeonesOwn({ model, field: name }: TextPlace): boolean {
    const field = fieldAt(this.models.find(model), name);
    const isFreeText = this.map.freeText.some(
      (each) => each.field.column.metadata === field?.column.metadata,
    );
    return field !== undefined && isPersonal(field) && !isFreeText;
  }

  /** The same in the preview and in the erasure. It is keyed, so that it does not reveal the record. */
  private idOf({ model, id }: ErasureSubject, match: MatchKind, place: string): string {
    return createHmac('sha256', this.key)
      .update([model, id, match, place].join('\0'))
      .digest('hex')
      .slice(0, 16);
  }
}
