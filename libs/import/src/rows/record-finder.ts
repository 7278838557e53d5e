import { type Actor, type RecordId, type Resource, type Sql, sql, type UnitOfWork } from 'keelson/core';
import { folded, foldName, isStorableText } from '../../../core/src/internal.js';
import { cleanText } from '../values/cell-text.js';

/** A record, with each of the texts by which a file may name it, in the order tried. */
export interface Candidate {
  id: RecordId;
  label: string;
  names: (string | null)[];
}

/** The fields by which a file names a resource's records. */
export function lookupFields({ declaration, labelField }: Resource): readonly string[] {
  return declaration.lookupBy ?? (labelField ? [labelField.name] : []);
}

/** Looks for the records that a file names, among those that the actor may point to. */
export class RecordFinder {
  private readonly actor: Actor;
  private readonly label: Sql;
  private readonly names: Sql[];

  constructor(
    private readonly unit: UnitOfWork,
    private readonly target: Resource,
    languages: readonly [own: string, ...all: string[]],
  ) {
    this.actor = unit.actor;
    this.label = target.label(languages[0]);
    const fields = lookupFields(target).map(
      (name) => sql`${target.value(target.field(name)!, this.actor)}::text`,
    );
    const { label } = target.declaration;
    const labelIsField =
      typeof label !== 'function' && lookupFields(target).includes(target.labelField?.name ?? '');
    const labels = labelIsField ? [] : [...new Set(languages)].map((language) => target.label(language));
    // A code or a UUID names a record. A row number does not: it would pass for a staff number.
    const codes = target.key.kind === 'integer' ? [] : [sql`${target.id()}::text`];
    this.names = [...fields, ...labels, ...codes];
  }

  /** Those whose first name is exactly one of the texts. This can use an index. */
  exactly(texts: string[]): Promise<Candidate[]> {
    return this.find(texts, (wanted) => sql`${this.names[0]} = ANY(${wanted}::text[]) AND ${this.pickable}`);
  }

  /** Those with any name like one of the texts, and perhaps a few more. This reads the whole table. */
  loosely(texts: string[]): Promise<Candidate[]> {
    return this.find([...new Set([...texts, ...texts.map(foldName)])], (wanted) => {
      const alike = sql`SELECT ${folded(sql`wanted`)} FROM unnest(${wanted}::text[]) AS wanted`;
      return sql.and(sql.or(...this.names.map((name) => sql`${folded(name)} IN (${alike})`)), this.pickable);
    });
  }

  byId(ids: RecordId[], { pickableOnly }: { pickableOnly: boolean }): Promise<Candidate[]> {
    const type = sql.raw(this.target.key.sqlType);
    return this.find(ids.map(String), (wanted) =>
      sql.and(sql`${this.target.id()} = ANY(${wanted}::${type}[])`, !pickableOnly || this.pickable),
    );
  }

  private get pickable(): Sql {
    return this.target.pickable(this.actor);
  }

  private async find(texts: string[], where: (wanted: string[]) => Sql): Promise<Candidate[]> {
    const wanted = texts.filter(isStorableText);
    if (wanted.length === 0) return [];
    const found = await this.unit.query<Candidate>(sql`
      SELECT ${this.target.id()} AS id, ${this.label} AS label, json_build_array(${sql.join(this.names)}) AS names
      FROM ${this.target.from()}
      WHERE ${where(wanted)}`);
    return found.map((candidate) => ({
      ...candidate,
      names: candidate.names.map((name) => name && cleanText(name)),
    }));
  }
}
