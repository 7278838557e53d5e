import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import { employeeIdOf, isHrOf } from './access.js';

/** Over whose leave the actor has HR's powers. They stop at the actor's offices, and at their own leave. */
@Injectable()
export class HrPowers {
  constructor(private readonly unit: UnitOfWork) {}

  async over(employeeId: string): Promise<boolean> {
    return (await this.among([employeeId])).has(employeeId);
  }

  /** It makes a query only for someone who is limited to offices. */
  async among(employeeIds: readonly string[]): Promise<Set<string>> {
    const { actor } = this.unit;
    const others = employeeIds.filter((id) => id !== employeeIdOf(actor));
    const isHr = isHrOf(sql`named.id::uuid`, actor);
    if (typeof isHr === 'boolean') return new Set(isHr ? others : []);
    const rows = await this.unit.query<{ id: string }>(
      sql`SELECT id FROM unnest(${others}::text[]) AS named (id) WHERE ${isHr}`,
    );
    return new Set(rows.map(({ id }) => id));
  }
}
