import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Planning1799000003300 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE shutdown (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        name text NOT NULL,
        office_id uuid NOT NULL REFERENCES office,
        type_code text NOT NULL REFERENCES leave_type,
        start_date date NOT NULL,
        end_date date NOT NULL,
        starts_at_noon boolean NOT NULL DEFAULT false,
        ends_at_noon boolean NOT NULL DEFAULT false,
        taken_back boolean NOT NULL DEFAULT false,
        CONSTRAINT shutdown_overlap EXCLUDE USING gist (
          office_id WITH =,
          int4range(
            (start_date - DATE '2000-01-01') * 2 + starts_at_noon::integer,
            (end_date - DATE '2000-01-01') * 2 + 2 - ends_at_noon::integer
          ) WITH &&
        ) WHERE (NOT taken_back)
      );
      ALTER TABLE leave_request ADD shutdown_id uuid REFERENCES shutdown ON DELETE SET NULL;
      CREATE INDEX ON leave_request (shutdown_id) WHERE shutdown_id IS NOT NULL;

      CREATE TABLE blocked_period (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        name text NOT NULL,
        start_date date NOT NULL,
        end_date date NOT NULL,
        office_id uuid REFERENCES office ON DELETE CASCADE,
        department text,
        manager_id uuid REFERENCES employee ON DELETE CASCADE
      );

      CREATE TABLE team_minimum (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        name text NOT NULL,
        people integer NOT NULL,
        office_id uuid REFERENCES office ON DELETE CASCADE,
        department text,
        manager_id uuid REFERENCES employee ON DELETE CASCADE
      );

      CREATE TABLE checklist_template (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        name text NOT NULL,
        kind text NOT NULL,
        office_id uuid REFERENCES office ON DELETE CASCADE,
        department text,
        manager_id uuid REFERENCES employee ON DELETE CASCADE
      );

      CREATE TABLE checklist_item (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        template_id uuid NOT NULL REFERENCES checklist_template ON DELETE CASCADE,
        position integer NOT NULL,
        title text NOT NULL,
        owner text NOT NULL DEFAULT 'hr',
        colleague_id uuid REFERENCES employee ON DELETE SET NULL,
        due_days integer NOT NULL DEFAULT 0
      );
      CREATE INDEX ON checklist_item (template_id);

      CREATE TABLE checklist_task (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        title text NOT NULL,
        employee_id uuid NOT NULL REFERENCES employee ON DELETE CASCADE,
        kind text NOT NULL,
        event_date date NOT NULL,
        due_date date NOT NULL,
        owner text NOT NULL DEFAULT 'hr',
        colleague_id uuid REFERENCES employee ON DELETE SET NULL,
        state text NOT NULL DEFAULT 'open',
        item_id uuid
      );
      CREATE INDEX ON checklist_task (employee_id);
      CREATE INDEX ON checklist_task (colleague_id);
      CREATE INDEX ON checklist_task (state, due_date);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE leave_request DROP shutdown_id;
      DROP TABLE checklist_task, checklist_item, checklist_template, team_minimum, blocked_period, shutdown;
    `);
  }
}
