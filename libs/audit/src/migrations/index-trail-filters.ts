import type { MigrationInterface, QueryRunner } from 'typeorm';

const indexes = {
  keelson_audit_entries_action: '(action, id) WHERE action IS NOT NULL',
  keelson_audit_entries_screen: '(screen, id) WHERE screen IS NOT NULL',
  keelson_audit_entries_day: `(((at AT TIME ZONE 'UTC')::date), id)`,
};

export class IndexTrailFilters1799000003400 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // On a large trail, they can be built beforehand without stopping writes.
    for (const [name, definition] of Object.entries(indexes))
      await runner.query(`CREATE INDEX IF NOT EXISTS ${name} ON keelson_audit_entries ${definition}`);
    await runner.query('ANALYZE keelson_audit_entries');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP INDEX ${Object.keys(indexes).join(', ')}`);
  }
}
