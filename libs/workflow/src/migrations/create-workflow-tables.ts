import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateWorkflowTables1798000000040 implements MigrationInterface {
  static readonly shipped = { table: 'keelson_workflow_moves', as: 'workflowMigration', from: 'workflow' };

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE keelson_workflow_moves (
        id bigint GENERATED ALWAYS AS IDENTITY,
        model text NOT NULL,
        record text NOT NULL,
        at timestamptz NOT NULL,
        transition text NOT NULL,
        from_state text NOT NULL,
        to_state text NOT NULL,
        step text,
        comment text,
        submits boolean NOT NULL,
        version integer,
        stands_at integer,
        user_id text NOT NULL,
        user_name text NOT NULL,
        user_display_name text,
        on_behalf_of_id text,
        on_behalf_of_name text,
        on_behalf_of_display_name text,
        PRIMARY KEY (record, model, id)
      );

      CREATE TABLE keelson_delegations (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        user_id text NOT NULL,
        delegate_id text NOT NULL CHECK (delegate_id <> user_id),
        start_date date NOT NULL,
        end_date date NOT NULL CHECK (end_date >= start_date)
      );
      CREATE INDEX ON keelson_delegations (user_id, end_date);
      CREATE INDEX ON keelson_delegations (delegate_id, end_date);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_delegations, keelson_workflow_moves');
  }
}
