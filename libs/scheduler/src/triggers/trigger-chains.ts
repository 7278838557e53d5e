import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import { awaitsDelivery } from '../../../audit/src/internal.js';

export const TRIGGER_CONSUMER = 'scheduler.triggers';

/** Longer than an attempt can take. */
const KEPT = sql`interval '2 hours'`;

/**
 * For each request id under which a script ran: the triggers that led to it. None of them fires on what it changed,
 * so no loop can form. They are kept apart from the run log, whose entries may be gone before the feed gets there.
 */
@Injectable()
export class TriggerChains {
  constructor(private readonly unit: UnitOfWork) {}

  async note(triggers: readonly string[]): Promise<void> {
    await this.unit.query(sql`
      INSERT INTO keelson_trigger_chains (request_id, triggers) VALUES (${this.unit.call.requestId}, ${triggers})`);
  }

  async of(requestIds: readonly (string | null)[]): Promise<Map<string | null, string[]>> {
    const rows = await this.unit.query<{ id: string; triggers: string[] }>(sql`
      SELECT request_id AS id, triggers FROM keelson_trigger_chains WHERE request_id = ANY (${requestIds})`);
    return new Map(rows.map(({ id, triggers }) => [id, triggers]));
  }

  /** Deletes those of attempts that have ended, once the feed has brought their changes. */
  async forget(): Promise<void> {
    await this.unit.query(sql`
      DELETE FROM keelson_trigger_chains AS noted
      WHERE at < now() - ${KEPT} AND NOT ${awaitsDelivery(TRIGGER_CONSUMER, sql`noted.request_id`)}`);
  }
}
