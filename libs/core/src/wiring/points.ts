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

/** A page in the browser's menu. Its label is `menu.<name>` in the catalog. */
export interface MenuEntry {
  readonly name: string;
  readonly path: string;
  /** Labelled `menu.section.<section>`. */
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

/** The person being erased. */
export interface ErasureSubject {
  /** Their own record. The id is empty when retention deletes records, and no one person is meant. */
  readonly model: string;
  readonly id: string;
  /** Every record about them, their own included: ids by model. */
  readonly records: ReadonlyMap<string, readonly string[]>;
  /** Texts that identify them, such as their name and e-mail address, to look for in free text. */
  readonly identifiers: readonly string[];
  /** The names of their users, if the app can say. Compare these whole: one may be a common word. */
  readonly userNames?: readonly string[];
}

/** Removes a person from data that no entity declares. Its label is `eraser.<name>` in the catalog. */
export interface Eraser {
  readonly name: string;
  count(subject: ErasureSubject): Promise<number>;
  /** Runs in the erasure's unit of work, and answers how many items it removed or blanked. */
  erase(subject: ErasureSubject): Promise<number>;
}
export const Eraser = new ExtensionPoint<Eraser>('Eraser');
