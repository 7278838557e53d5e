import { type Call, type Change, type RecordRules, RulesFor, UnitOfWork } from 'keelson/core';
import { Employee } from './employee.entity.js';

/** Each field's column, and how its text is compared. Addresses are compared as sign-in does, whatever the locale. */
export const identifiers = {
  staffNumber: { column: 'staff_number', folded: (text: string): string => `lower(${text})` },
  email: { column: 'email', folded: (text: string): string => `lower(${text} COLLATE "C")` },
};

type Identifier = keyof typeof identifiers;

/**
 * Keeps staff numbers and work e-mails unique whatever their case. It is a rule and not an index, because
 * duplicates that are already stored have to stay until HR has looked at them.
 */
@RulesFor(Employee)
export class UniqueIdentifiers implements RecordRules<Employee> {
  /** An import checks one batch while it writes the one before, so the database may not show that one yet. */
  private readonly claims = new WeakMap<Call, Map<string, Change<Employee>>>();

  constructor(private readonly unit: UnitOfWork) {}

  async check(all: readonly Change<Employee>[]): Promise<void> {
    for (const field of Object.keys(identifiers) as Identifier[]) {
      const changes = all.filter(({ values, before }) => {
        const value = values[field]?.toLowerCase();
        return value && value !== before?.[field]?.toLowerCase();
      });
      if (changes.length === 0) continue;
      const rivals = this.claim(changes, field);
      const stored = new Set(await this.stored(changes, field));
      for (const change of changes) {
        const rival = rivals.get(change);
        if (!stored.has(change) && (!rival || rival.saved)) continue;
        const isStoredApart = stored.has(change) && !rival?.saved;
        if (rival?.row === undefined || isStoredApart) change.reject(field, 'taken');
        else change.reject(field, 'repeated_in_file', { row: rival.row });
      }
    }
  }

  /** Returns, for each change whose value an earlier one of this call has, that earlier one. */
  private claim(
    changes: readonly Change<Employee>[],
    field: Identifier,
  ): Map<Change<Employee>, Change<Employee>> {
    const claims = this.claims.get(this.unit.call) ?? new Map<string, Change<Employee>>();
    this.claims.set(this.unit.call, claims);
    const rivals = new Map<Change<Employee>, Change<Employee>>();
    for (const change of changes) {
      const key = `${field} ${change.values[field]?.toLowerCase()}`;
      const rival = claims.get(key);
      if (rival?.errors.length === 0 && !isSameSave(rival, change)) rivals.set(change, rival);
      else claims.set(key, change);
    }
    return rivals;
  }

  private async stored(changes: readonly Change<Employee>[], field: Identifier): Promise<Change<Employee>[]> {
    const { column, folded } = identifiers[field];
    // Two saves could each find the value free.
    await this.unit.query(`SELECT pg_advisory_xact_lock(hashtext('employee.identifiers'))`);
    const rows = await this.unit.query<{ place: number }>(
      `SELECT place::integer FROM unnest($1::text[]) WITH ORDINALITY AS given (value, place),
      LATERAL (SELECT FROM employee WHERE ${folded(column)} = ${folded('value')} LIMIT 1) holder`,
      [changes.map(({ values }) => values[field])],
    );
    return rows.flatMap(({ place }) => changes[place - 1] ?? []);
  }
}

/** A change that is partly held is checked twice, once as a copy that shares its errors. So is a record, after a rollback. */
function isSameSave(one: Change<Employee>, other: Change<Employee>): boolean {
  const { id } = one.after;
  return one.errors === other.errors || (id !== undefined && id === other.after.id);
}
