import { Injectable } from '@nestjs/common';
import { type Model, sql, UnitOfWork } from 'keelson/core';
import { ERASED, Mentions, PastRecords } from '../../../audit/src/internal.js';
import { columnSql, DAMAGED, type ModelField, plainTextOf } from '../../../core/src/internal.js';
import type { CandidateJson } from '../api.js';
import { isAmong, isPersonal } from '../map/columns.js';
import { DataMap } from '../map/data-map.js';
import { FormerValues } from './former-values.js';
import { isWholeValue, lookAlikes } from './look-alikes.js';
import { matchingRows } from './matching-rows.js';
import { nameForms } from './name-forms.js';
import { identifyingFields, type PersonKey } from './person.js';
import { TextSearch } from './text-search.js';

export type MatchKind = CandidateJson['match'];

/** A person's current and former identifiers, by how certain a match is. */
export interface PersonIdentifiers extends Readonly<Record<MatchKind, readonly string[]>> {
  /** Those that come from masked fields. */
  readonly masked: readonly string[];
}

interface Value {
  readonly field: ModelField;
  readonly text: string;
  /** It fits the mask of a former value, and nothing confirms it. */
  readonly isGuess?: boolean;
}

/** Collects the values by which a person can be recognised in free text. */
@Injectable()
export class Identifiers {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly map: DataMap,
    private readonly past: PastRecords,
    private readonly former: FormerValues,
    private readonly texts: TextSearch,
  ) {}

  async of(person: PersonKey): Promise<PersonIdentifiers> {
    const values = await this.valuesEver(person);
    const isName = (value: Value): boolean =>
      value.field === person.resource.labelField && !value.text.includes('@');
    const others = values.filter((value) => !isName(value));
    const specific = textsOf(others.filter(isSpecific));
    const taken = await this.ofOthers(person, new Mentions(specific));
    const unique = specific.filter((text) => {
      const mentions = new Mentions([text]);
      return !taken.some((other) => mentions.areIn(other));
    });
    const certain = new Mentions(unique);
    return {
      unique,
      shared: textsOf(others).filter((text) => !certain.areIn(text)),
      name: new Mentions(textsOf(values.filter(isName)).flatMap(nameForms)).identifiers,
      masked: textsOf(values.filter(({ field }) => field.column.mask)),
    };
  }

  /** Counts the other people who have one of these names. */
  async namesakes(person: PersonKey, names: readonly string[]): Promise<number> {
    const mentions = new Mentions(names);
    let count = 0;
    for (const { model, labelField } of this.map.people)
      if (labelField) count += (await this.matching(model, labelField, person, mentions)).length;
    return count;
  }

  private async valuesEver(person: PersonKey): Promise<Value[]> {
    const { resource, id } = person;
    const fields = identifyingFields(resource);
    const columns = fields.map((field) => sql`${columnSql(field.column)}::text`);
    const [current] = await this.unit.read<{ texts: (string | null)[] }>(
      sql`SELECT ARRAY[${sql.join(columns)}]::text[] AS texts FROM ${resource.from()} WHERE ${resource.id()} = ${id}`,
    );
    const former = await this.past.formerValues(resource.model.name, id);
    const values: Value[][] = [];
    for (const [index, field] of fields.entries()) {
      const text = current?.texts[index];
      if (text) values.push([{ field, text: plainTextOf(field.column, text) }]);
      const logged = former.filter((each) => each.field === field.name).map(({ value }) => value);
      values.push(
        field.column.mask
          ? await this.behindMasks(person, field, logged)
          : logged.map((text) => ({ field, text })),
      );
    }
    return values.flat().filter(({ text }) => text !== DAMAGED);
  }

  /** The trail has only the masks of former values. Those of an encrypted field are kept, and others must be found again. */
  private async behindMasks(
    person: PersonKey,
    field: ModelField,
    masks: readonly string[],
  ): Promise<Value[]> {
    const kept = (await this.former.encrypted(person, field.name)).map((text) => ({ field, text }));
    if (kept.length >= masks.length) return kept;
    return [...kept, ...(await this.byDigest(person, field, masks))];
  }

  /** Finds text that fits the masks, and checks it by its digest. */
  private async byDigest(person: PersonKey, field: ModelField, masks: readonly string[]): Promise<Value[]> {
    const finders = [...new Set(masks)].flatMap(
      (mask) => lookAlikes(mask, field.column.mask?.style ?? 'full') ?? [],
    );
    if (finders.length === 0) return [];
    const { stored, inModules, inTrail } = await this.texts.find(
      finders.map(({ pattern }) => pattern).join('|'),
    );
    const matches = [...stored, ...inModules, ...inTrail].flatMap(({ text }) =>
      finders.flatMap((each) => each.in(text)),
    );
    const confirmed = new Set(await this.former.wereTheirs(person, [...new Set(matches.flat())]));
    // A value that was replaced before the triggers existed has no digest.
    const mayGuess = masks.length > (await this.former.count(person, field.name));
    return matches.flatMap((readings): Value[] => {
      const known = readings.find((reading) => confirmed.has(reading));
      const text = known ?? (mayGuess ? readings.find(isWholeValue) : undefined);
      return text ? [{ field, text, isGuess: !known }] : [];
    });
  }

  /** Returns matching values that another person has or had, or that fill a whole field, like a company's phone. */
  private async ofOthers(person: PersonKey, mentions: Mentions): Promise<string[]> {
    if (mentions.identifiers.length === 0) return [];
    const found = [await this.former.wereSomeoneElses(person, mentions.identifiers)];
    for (const resource of this.map.people) {
      const fields = identifyingFields(resource);
      for (const field of fields) found.push(await this.matching(resource.model, field, person, mentions));
      const names = fields.map((field) => field.name);
      const except = resource === person.resource ? person.id : undefined;
      found.push(await this.past.formerValuesLike(resource.model.name, names, mentions.pattern, except));
    }
    for (const { model, field } of this.map.freeText) {
      if (field.multiline || isPersonal(field)) continue;
      const texts = await this.matching(model, field, person, mentions);
      found.push(texts.filter((text) => mentions.redact(text).trim() === ERASED));
    }
    return found.flat();
  }

  private async matching(
    model: Model,
    field: ModelField,
    except: PersonKey,
    mentions: Mentions,
  ): Promise<string[]> {
    const where = model !== except.resource.model || sql`NOT ${isAmong(model, [except.id])}`;
    const rows = await matchingRows(this.unit, { model, field, pattern: mentions.pattern, where });
    return rows.map((row) => row.text).filter((each) => mentions.areIn(each));
  }
}

/** Whether a match can only mean this value. A staff number of digits alone could also be an invoice's number. */
function isSpecific({ field, text, isGuess }: Value): boolean {
  if (isGuess) return false;
  if (text.includes('@')) return true;
  return /(\d\D*){4}/.test(text) && (field.column.mask !== undefined || /\p{L}/u.test(text));
}

function textsOf(values: readonly Value[]): readonly string[] {
  return new Mentions(values.map(({ text }) => text)).identifiers;
}
