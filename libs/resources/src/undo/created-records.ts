import { Injectable } from '@nestjs/common';
import { Batches, type Hold, Problem, type Resource, sql, UnitOfWork } from 'keelson/core';
import { ROW, ROWS_PER_STATEMENT } from '../../../core/src/internal.js';
import { RecordWriter } from '../writing/record-writer.js';
import { StoredRecords } from '../writing/stored-records.js';
import { asKey, isUntouched } from './columns.js';
import { Dependents } from './dependents.js';
import type { PastImport } from './import-history.js';
import { Attempts, type Kept, merged, type Outcome } from './outcome.js';
import { RemovalOrder } from './removal-order.js';

/** Thrown to roll back a group in which a rule has made one deletion wait. */
class Waits extends Problem {
  constructor(readonly hold: Hold) {
    super(409, 'held');
  }
}

/** Deletes the records that an import created, unless someone has changed them or depends on them. */
@Injectable()
export class CreatedRecords {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly writer: RecordWriter,
    private readonly stored: StoredRecords,
    private readonly dependents: Dependents,
    private readonly attempts: Attempts,
    private readonly batches: Batches,
  ) {}

  async remove(resource: Resource, past: PastImport): Promise<Outcome> {
    const records = await this.lock(resource, past);
    const candidates = records.filter(({ code }) => !code).map(({ id }) => id);
    const refused = records.filter((record): record is Kept => record.code !== null);
    if (candidates.length === 0) return { undone: 0, kept: refused };
    const order = new RemovalOrder(candidates, await this.dependents.of(resource, candidates, past.id));
    const removeDerived = await this.dependents.remover(resource);

    const remove = async (group: readonly { id: string }[]): Promise<Outcome> => {
      const ids = group.map(({ id }) => id).filter((id) => order.goes(id));
      const entities = await this.stored.unscoped(resource, ids);
      const hold = await this.writer.deleteLocked(resource, entities, () => removeDerived(ids));
      if (hold) throw new Waits(hold);
      return { undone: ids.length, kept: [] };
    };
    const keep = async ({ id }: { id: string }, error: unknown): Promise<void> => {
      order.keep(id);
      if (error instanceof Waits) await error.hold.store();
    };

    const { ordered, circular } = order.sorted();
    const outcomes: Outcome[] = [];
    for await (const ids of this.batches.of(ordered, ROWS_PER_STATEMENT))
      outcomes.push(
        await this.attempts.run(
          ids.map((id) => ({ id })),
          remove,
          keep,
        ),
      );
    outcomes.push(
      await this.removeTogether(
        circular.filter((id) => order.goes(id)),
        remove,
      ),
    );
    const needed = order.needed.map((id) => ({ id, code: 'depended_on' }));
    return merged([...outcomes, { undone: 0, kept: [...refused, ...needed] }]);
  }

  /** Records that point to each other go in one statement, or all stay. */
  private async removeTogether(
    ids: readonly string[],
    remove: (group: readonly { id: string }[]) => Promise<Outcome>,
  ): Promise<Outcome> {
    const all = ids.map((id) => ({ id }));
    const { undone, kept } = await this.attempts.run(all.slice(0, 1), () => remove(all));
    return { undone, kept: kept.flatMap(() => ids.map((id) => ({ id, code: 'depended_on' }))) };
  }

  /** Returns those that still exist, each with the reason why it must stay. The lock keeps new rows from pointing to them. */
  private lock(resource: Resource, past: PastImport): Promise<{ id: string; code: string | null }[]> {
    const { actor } = this.unit;
    const { deletedAt } = resource.model;
    // A handler may have moved its records on to where nobody deletes them, such as an approved state.
    const deletable = resource.declaration.import?.handler !== undefined || resource.deletable(actor);
    return this.unit.query(sql`
      SELECT ${resource.id()}::text AS id, CASE
        WHEN entry.erased THEN 'erased'
        WHEN ${sql.and(resource.scope(actor), deletable)} IS NOT TRUE THEN 'not_allowed'
        WHEN NOT ${isUntouched(resource, past.digestedColumns)} THEN 'changed_since'
      END AS code
      FROM keelson_import_records entry JOIN ${resource.from()} ON ${resource.id()} = ${asKey(resource, sql`entry.record`)}
      WHERE entry.import_id = ${past.id} AND entry.created
        AND ${deletedAt ? sql`${sql.identifier(ROW, deletedAt.name)} IS NULL` : sql`true`}
      ORDER BY ${resource.id()} FOR UPDATE OF ${sql.identifier(ROW)}`);
  }
}
