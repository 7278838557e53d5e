import type { Provider, Type } from '@nestjs/common';
import { type Change, folded, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { officesOf, reachesOffice } from '../reach.js';
import type { Group } from './group.js';

/** Makes the rules for an entity that extends `Group`. */
export function groupRules<Entity extends Group>(entity: Type<Entity>): Provider {
  @RulesFor(entity)
  class GroupRules implements RecordRules<Entity> {
    constructor(private readonly unit: UnitOfWork) {}

    async check(changes: readonly Change<Entity>[]): Promise<void> {
      const { actor } = this.unit;
      for (const change of changes) {
        const { officeId } = change.after;
        if (officeId && !reachesOffice(actor, officeId)) change.reject('office', 'outside_offices');
        if (!officeId && officesOf(actor)) change.reject('office', 'required');
      }

      // A department is free text, and a misspelt one would apply to nobody without a word.
      const named = changes.flatMap(({ values }) => values.department ?? []);
      if (named.length === 0) return;
      const unknown = await this.unit.query<{ name: string }>(sql`
        SELECT name FROM unnest(${named}::text[]) name
        WHERE ${folded(sql`name`)} NOT IN (
          SELECT ${folded(sql`department`)} FROM employee WHERE department IS NOT NULL GROUP BY department)`);
      for (const change of changes)
        if (unknown.some(({ name }) => name === change.values.department))
          change.reject('department', 'unknown_department');
    }
  }
  return GroupRules;
}
