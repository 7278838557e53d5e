import {
  type Call,
  type Change,
  Clock,
  type Effect,
  Effects,
  type EffectSource,
  type RecordRules,
  RulesFor,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { Employee } from '../people/employee.entity.js';
import { Checklists, type Occasion } from './checklists.js';
import { kinds } from './kinds.js';
import { currentDates, type Step, stepsOf } from './steps.js';

/** A file with more joiners than this, or more leavers, is a move from another system and not a round of hiring. */
const MOST_IN_A_FILE = 100;

/** Keeps checklists in step with people's first and last days. */
@RulesFor(Employee)
export class ChecklistStarter implements RecordRules<Employee>, EffectSource<Occasion[]> {
  /** An import saves its rows in batches. These are the occasions that it has brought so far. */
  private readonly imported = new WeakMap<Call, Occasion[]>();

  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly checklists: Checklists,
    private readonly effects: Effects,
    private readonly translator: Translator,
  ) {}

  async saved(changes: readonly Change<Employee>[]): Promise<void> {
    const steps = await this.stepsOf(changes);
    const that = (does: Step['does']): Step[] => steps.filter((step) => step.does === does);
    await this.checklists.cancel(that('cancel'));
    await this.checklists.move(that('move'));
    if (changes[0]?.row === undefined) await this.checklists.start(that('start'));
    else await this.startFromFile(that('start'));
  }

  previewed(changes: readonly Change<Employee>[]): Promise<void> {
    return this.saved(changes);
  }

  async describe([occasions = []]: readonly Occasion[][]): Promise<Effect[]> {
    const templates = await this.unit.query<{ kind: string }>('SELECT DISTINCT kind FROM checklist_template');
    return templates.flatMap(({ kind }) => {
      const total = occasions.filter((occasion) => occasion.kind === kind).length;
      const code = `no_${kind}_checklists`;
      const title = this.translator.translate(this.unit.call.locale, `effect.${code}`, {
        most: MOST_IN_A_FILE,
      });
      return total > MOST_IN_A_FILE ? { code, title, total, items: [] } : [];
    });
  }

  private async stepsOf(all: readonly Change<Employee>[]): Promise<Step[]> {
    const changes = all.filter((change) => change.touches('hireDate', 'endDate'));
    if (changes.length === 0) return [];
    const rehired = await this.rehired(changes.flatMap(({ before }) => (before?.endDate ? [before] : [])));
    const dates = currentDates(this.clock.today());
    return changes.flatMap(({ before, after }) =>
      stepsOf(rehired.has(after.id) ? undefined : before, after, dates),
    );
  }

  /** Those whose old dates have just become a past employment. Its checklists stay as they are. */
  private async rehired(leavers: readonly Employee[]): Promise<Set<string>> {
    if (leavers.length === 0) return new Set();
    const rows = await this.unit.query<{ id: string }>(sql`
      SELECT employee_id AS id FROM past_employment WHERE (employee_id, end_date) IN (
        SELECT * FROM unnest(${leavers.map(({ id }) => id)}::uuid[], ${leavers.map(({ endDate }) => endDate)}::date[]))`);
    return new Set(rows.map(({ id }) => id));
  }

  /** A file brings people who are already at work, so only dates that are still ahead count. */
  private async startFromFile(occasions: readonly Occasion[]): Promise<void> {
    const today = this.clock.today(this.unit.call.timeZone);
    const ahead = occasions.filter(({ date }) => date > today);
    if (ahead.length === 0) return;
    const seen = this.imported.get(this.unit.call) ?? [];
    this.imported.set(this.unit.call, seen);
    this.effects.note(this, [seen]);

    for (const kind of kinds) {
      const earlier = seen.filter((occasion) => occasion.kind === kind);
      const added = ahead.filter((occasion) => occasion.kind === kind);
      if (earlier.length + added.length <= MOST_IN_A_FILE) await this.checklists.start(added);
      else if (earlier.length <= MOST_IN_A_FILE) await this.checklists.cancel(earlier);
    }
    seen.push(...ahead);
  }
}
