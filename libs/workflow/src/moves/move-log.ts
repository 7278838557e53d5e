import { Injectable } from '@nestjs/common';
import { Clock, type RecordId, sql, UnitOfWork } from 'keelson/core';
import type { Flow } from '../flows/flow.js';
import type { Authority } from '../rights/authority.js';

export interface NewMove extends Authority {
  readonly transition: string;
  readonly from: string;
  readonly to: string;
  readonly step?: string;
  readonly comment?: string;
  readonly submits: boolean;
  /** Set for an approval that further steps must follow. */
  readonly pending?: boolean;
}

/** A record, with its version after a move. */
interface Moved {
  readonly id: RecordId;
  readonly version?: number;
}

export interface LoggedMove {
  readonly id: string;
  readonly record: string;
  readonly at: Date;
  readonly transition: string;
  readonly from: string;
  readonly to: string;
  readonly step: string | null;
  readonly comment: string | null;
  readonly userName: string;
  readonly by: string;
  readonly onBehalfOf: string | null;
  readonly version: number | null;
  readonly standsAt: number | null;
}

const columns = sql`id::text, record, at, transition, from_state AS "from", to_state AS "to", step, comment,
  user_name AS "userName", coalesce(user_display_name, user_name) AS "by",
  coalesce(on_behalf_of_display_name, on_behalf_of_name) AS "onBehalfOf", version, stands_at AS "standsAt"`;

/** Who moved each record. Rules read it; the audit trail keeps the sealed account. */
@Injectable()
export class MoveLog {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  async add({ model }: Flow, records: readonly Moved[], move: NewMove): Promise<void> {
    const { actor, onBehalfOf } = move;
    await this.unit.query(sql`
      INSERT INTO keelson_workflow_moves (
        model, record, at, transition, from_state, to_state, step, comment, submits, version, stands_at,
        user_id, user_name, user_display_name, on_behalf_of_id, on_behalf_of_name, on_behalf_of_display_name)
      SELECT ${model}, record, ${this.clock.now()}, ${move.transition}, ${move.from}, ${move.to}, ${move.step},
        ${move.comment}, ${move.submits}, version, CASE WHEN ${move.pending} THEN version END,
        ${actor.id}, ${actor.name}, ${actor.displayName},
        ${onBehalfOf?.id}, ${onBehalfOf?.name}, ${onBehalfOf?.displayName}
      FROM unnest(${records.map(({ id }) => String(id))}::text[], ${records.map(({ version }) => version)}::integer[])
        AS moved (record, version)`);
  }

  /** A step raises the version without changing what was approved, so the earlier steps move up with it. */
  async carryApprovals({ model }: Flow, id: RecordId, from?: number, to?: number): Promise<void> {
    await this.unit.query(sql`
      UPDATE keelson_workflow_moves SET stands_at = ${to}
      WHERE model = ${model} AND record = ${String(id)} AND stands_at = ${from}`);
  }

  /** Newest first. */
  history({ model }: Flow, id: RecordId, limit: number): Promise<LoggedMove[]> {
    return this.unit.read(sql`
      SELECT ${columns} FROM keelson_workflow_moves move
      WHERE model = ${model} AND record = ${String(id)} ORDER BY move.id DESC LIMIT ${limit}`);
  }

  /** The move that last submitted each record. */
  submissions({ model }: Flow, ids: readonly RecordId[]): Promise<LoggedMove[]> {
    return this.unit.read(sql`
      SELECT DISTINCT ON (record) ${columns} FROM keelson_workflow_moves move
      WHERE model = ${model} AND record = ANY(${ids.map(String)}) AND submits ORDER BY record, move.id DESC`);
  }

  async forget({ model }: Flow, ids: readonly RecordId[]): Promise<void> {
    await this.unit.query(
      sql`DELETE FROM keelson_workflow_moves WHERE model = ${model} AND record = ANY(${ids.map(String)})`,
    );
  }
}
