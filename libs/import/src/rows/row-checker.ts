import { Injectable } from '@nestjs/common';
import { Records, type Resource, UnitOfWork } from 'keelson/core';
import { inBatches } from '../batches.js';
import { keyFields } from '../table/lay-out.js';
import { failDependents } from './dependencies.js';
import type { ImportRow } from './import-row.js';

/** Puts rows through what a form goes through: the one validator, and then the entity's rules. */
@Injectable()
export class RowChecker {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly records: Records,
  ) {}

  /** Gives each row a new `change`, or fails it. */
  async check(resource: Resource, rows: readonly ImportRow[]): Promise<void> {
    // The key found the record, so it is the same, though perhaps not byte for byte.
    const withoutKey = Object.fromEntries(keyFields(resource).map(({ name }) => [name, undefined]));
    const { actor } = this.unit;
    for await (const batch of inBatches(rows)) {
      for (const row of batch) {
        const { input, stored } = row;
        row.change = resource.validator.read(stored ? { ...input, ...withoutKey } : input, actor, stored);
        row.adoptErrors();
        if (!stored) row.change.values[resource.key.property] ??= row.id;
        else if (!stored.editable && row.writes) row.fail({ field: '', code: 'not_editable_by_you' });
      }
    }
    failDependents(rows);

    const changing = rows.filter((row) => row.writes);
    await this.records.applyRules(
      resource,
      changing.map(({ change }) => change!),
    );
    for (const row of changing) row.adoptErrors();
    failDependents(rows);
  }
}
