import { type Change, type RecordRules, RulesFor } from 'keelson/core';
import { Corrections } from '../corrections/corrections.js';
import { EntitlementOverride } from './entitlement-override.entity.js';

@RulesFor(EntitlementOverride)
export class EntitlementOverrideRules implements RecordRules<EntitlementOverride> {
  constructor(private readonly corrections: Corrections) {}

  check(changes: readonly Change<EntitlementOverride>[]): void {
    for (const change of changes) {
      const { firstYear, lastYear } = change.after;
      if (lastYear && lastYear < firstYear) change.reject('lastYear', 'too_small', { min: firstYear });
    }
  }

  saved(changes: readonly Change<EntitlementOverride>[]): Promise<void> {
    return this.corrections.apply(
      changes.map(({ after }) => after.employeeId),
      'override',
    );
  }

  previewed(changes: readonly Change<EntitlementOverride>[]): Promise<void> {
    return this.saved(changes);
  }

  allDeleted(overrides: readonly EntitlementOverride[]): Promise<void> {
    return this.corrections.apply(
      overrides.map(({ employeeId }) => employeeId),
      'override',
    );
  }
}
