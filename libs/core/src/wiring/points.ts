import type { ParseArgsConfig } from 'node:util';
import type { MigrationInterface } from 'typeorm';
import type { Actor } from '../actor/actor.js';
import { ExtensionPoint } from './extension-point.js';

/** A TypeORM migration that `keelson migrate` runs. */
export interface Migration {
  new (): MigrationInterface;
  /** For a module's own: a table that shows whether it has run, and where an app's pipeline gets it from. */
  readonly shipped?: { readonly table: string; readonly as: string; readonly from: string };
}
export const Migration = new ExtensionPoint<Migration>('Migration');

export type RunSql = <Row = Record<string, unknown>>(text: string, values?: unknown[]) => Promise<Row[]>;

/** Schema that is generated from the entities, such as audit triggers, and renewed with each migration. */
export interface GeneratedSchema {
  /** Runs before pending migrations, in their transaction. */
  beforeMigrations?(run: RunSql): Promise<void>;
  /** Runs after the migrations, in their transaction. */
  regenerate(run: RunSql): Promise<void>;
  /** Returns one sentence for each difference between the database and the entities. */
  drift(): Promise<string[]>;
}
export const GeneratedSchema = new ExtensionPoint<GeneratedSchema>('GeneratedSchema');

export interface CommandInput {
  readonly args: readonly string[];
  readonly flags: Readonly<Record<string, string | boolean | (string | boolean)[] | undefined>>;
  print(line: string): void;
  /** Starts the app's modules, for a command that declares `boots: false` to work on the schema first. */
  boot(): Promise<void>;
}

/** A subcommand of `keelson`. */
export interface Command {
  /** The words that choose it: `audit verify`. */
  readonly name: string;
  readonly summary: string;
  /** The names of its arguments, all required. */
  readonly args?: readonly string[];
  readonly flags?: ParseArgsConfig['options'];
  readonly boots?: boolean;
  /** Resolves to the exit code; 0 when it gives none. */
  run(input: CommandInput): Promise<number | void>;
}
export const Command = new ExtensionPoint<Command>('Command');

/** Runs before any command, and throws to stop it. */
export interface CommandGuard {
  beforeCommand(): Promise<void>;
}
export const CommandGuard = new ExtensionPoint<CommandGuard>('CommandGuard');

/** A page in the browser's menu. Its label is `menu.<name>` in the catalog. */
export interface MenuEntry {
  readonly name: string;
  readonly path: string;
  /** Labelled `menu.section.<section>`. `set_up` is for what is rarely needed: it comes last, folded. */
  readonly section: string;
  readonly icon?: string;
  /** Lower comes first; a section stands where its first entry does. */
  readonly order?: number;
  readonly permission?: string;
}
export const MenuEntry = new ExtensionPoint<MenuEntry>('MenuEntry');

/** What a module tells the browser, under `modules.<module>` in `/_keelson/meta`. */
export interface MetaSource {
  readonly module: string;
  describe(actor: Actor, locale: string): unknown;
}
export const MetaSource = new ExtensionPoint<MetaSource>('MetaSource');

/** Something that must work before the process takes traffic. It fails by throwing. */
export interface ReadinessCheck {
  readonly name: string;
  check(): Promise<void>;
}
export const ReadinessCheck = new ExtensionPoint<ReadinessCheck>('ReadinessCheck');

export interface Metric {
  readonly name: string;
  readonly help: string;
  readonly type: 'gauge' | 'counter';
  readonly samples: readonly { labels?: Record<string, string>; value: number }[];
}

export interface MetricSource {
  collect(): Promise<Metric[]>;
}
export const MetricSource = new ExtensionPoint<MetricSource>('MetricSource');

/** A field of a record, or `comment` for its workflow comments. */
export interface TextPlace {
  readonly model: string;
  readonly record: string;
  readonly field: string;
}

export interface RecordText extends TextPlace {
  readonly text: string;
}

/** Free text, with its place if it is attached to a record. */
export type FoundText = RecordText | { readonly text: string };

/** The person being erased, or whose data file is being made. */
export interface ErasureSubject {
  /** Their own record. The id is empty when retention deletes records that belong to no one person. */
  readonly model: string;
  readonly id: string;
  /** Every record about them, their own included: ids by model. */
  readonly records: ReadonlyMap<string, readonly string[]>;
  /** The texts to remove from free text, such as their e-mail address. A name is here only if the officer chose it. */
  readonly identifiers: readonly string[];
  /** The names of their users, if the app can say. Compare these whole: one may be a common word. */
  readonly userNames?: readonly string[];
  /** The records of people under a legal hold: ids by model. Leave data about these unchanged. */
  readonly held?: ReadonlyMap<string, readonly string[]>;
  /** For texts that `Eraser.search` returned with a place: what to remove from each, in place of `identifiers`. */
  readonly chosen?: readonly (TextPlace & { readonly identifiers: readonly string[] })[];
}

/** Removes a person from data that no entity declares. Its label is `eraser.<name>` in the catalog. */
export interface Eraser {
  readonly name: string;
  /** Returns how many items `erase` would remove or blank. */
  count(subject: ErasureSubject): Promise<number>;
  /** Runs in the erasure's transaction, and returns how many items it removed or blanked. */
  erase(subject: ErasureSubject): Promise<number>;
  /**
   * Returns the texts that match a regular expression, which PostgreSQL and JavaScript read alike. With it, the
   * officer chooses record by record, and a former masked value is found even if no record contains it.
   */
  search?(pattern: string): Promise<FoundText[]>;
}
export const Eraser = new ExtensionPoint<Eraser>('Eraser');

/** Adds data that no entity declares to a person's data file, under `modules.<name>`. */
export interface DataFileSection {
  readonly name: string;
  /** The subject's `identifiers` are the values that only this person has. */
  collect(subject: ErasureSubject): Promise<unknown>;
}
export const DataFileSection = new ExtensionPoint<DataFileSection>('DataFileSection');
