import { type Change, type RecordRules, RulesFor, UnitOfWork } from 'keelson/core';
import { Credentials } from 'keelson/session';
import { User } from './user.entity.js';

/** Each of these decides what a user may do. */
const rights = [
  ['roles', 'roles'],
  ['offices', 'offices'],
  ['employeeId', 'employee'],
  ['disabled', 'disabled'],
] as const;

@RulesFor(User)
export class UserRules implements RecordRules<User> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly credentials: Credentials,
  ) {}

  check(changes: readonly Change<User>[]): void {
    for (const change of changes) {
      const isOwn = change.before?.id === this.unit.actor.id;
      for (const [property, field] of rights)
        if (isOwn && change.touches(property)) change.reject(field, 'own_rights');
      // What an admin has linked or unlinked, the next sign-in leaves alone.
      if (change.touches('employeeId') && change.before?.unmatched) change.values.unmatched = null;
    }
  }

  /** Enabling the user again must not bring their old sessions and tokens back. */
  async saved(changes: readonly Change<User>[]): Promise<void> {
    for (const { values, after } of changes) if (values.disabled) await this.credentials.endAll(after.id);
  }
}
