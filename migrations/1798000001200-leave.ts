import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Leave1798000001200 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE EXTENSION IF NOT EXISTS btree_gist;

      CREATE TABLE holiday (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        office_id uuid NOT NULL REFERENCES office ON DELETE CASCADE,
        date date NOT NULL,
        part text NOT NULL DEFAULT 'full',
        name text NOT NULL,
        UNIQUE (office_id, date)
      );

      CREATE TABLE leave_type (
        code text PRIMARY KEY,
        version integer NOT NULL DEFAULT 1,
        name text NOT NULL,
        name_tr text,
        paid boolean NOT NULL DEFAULT true,
        uses_balance boolean NOT NULL DEFAULT false,
        sickness boolean NOT NULL DEFAULT false,
        approval text NOT NULL DEFAULT 'manager',
        hr_above_days double precision,
        active boolean NOT NULL DEFAULT true
      );
      INSERT INTO leave_type (code, name, name_tr, paid, uses_balance, sickness, approval, hr_above_days) VALUES
        ('annual', 'Annual leave', 'Yıllık izin', true, true, false, 'manager', 10),
        ('sick', 'Sick leave', 'Hastalık izni', true, false, true, 'none', NULL),
        ('special', 'Special leave', 'Mazeret izni', true, false, false, 'manager', 10),
        ('unpaid', 'Unpaid leave', 'Ücretsiz izin', false, false, false, 'manager_then_hr', NULL);

      CREATE TABLE leave_request (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        employee_id uuid NOT NULL REFERENCES employee,
        type_code text NOT NULL REFERENCES leave_type,
        start_date date NOT NULL,
        end_date date NOT NULL,
        starts_at_noon boolean NOT NULL DEFAULT false,
        ends_at_noon boolean NOT NULL DEFAULT false,
        days double precision NOT NULL,
        state text NOT NULL DEFAULT 'draft',
        note text,
        overdraft_reason text,
        new_start_date date,
        new_end_date date,
        new_starts_at_noon boolean,
        new_ends_at_noon boolean,
        sickness boolean NOT NULL DEFAULT false,
        -- Periods are compared as ranges of half days. Sickness may overlap leave, but not other sickness.
        CONSTRAINT leave_request_overlap EXCLUDE USING gist (
          employee_id WITH =,
          (sickness::integer) WITH =,
          int4range(
            (start_date - DATE '2000-01-01') * 2 + starts_at_noon::integer,
            (end_date - DATE '2000-01-01') * 2 + 2 - ends_at_noon::integer
          ) WITH &&
        ) WHERE (state IN ('submitted', 'approved', 'reported', 'shorten_requested', 'cancel_requested'))
      );
      CREATE INDEX ON leave_request (employee_id, start_date);
      CREATE INDEX ON leave_request (state, end_date);
      CREATE INDEX ON leave_request (start_date, id);

      CREATE TABLE entitlement_override (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        employee_id uuid NOT NULL REFERENCES employee,
        days_per_year double precision NOT NULL,
        first_year integer NOT NULL,
        last_year integer,
        reason text NOT NULL,
        UNIQUE (employee_id, first_year)
      );

      CREATE TABLE opening_balance (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        employee_id uuid NOT NULL UNIQUE REFERENCES employee,
        as_of date NOT NULL,
        days double precision NOT NULL,
        carried_over double precision NOT NULL DEFAULT 0,
        included_grant double precision NOT NULL DEFAULT 0
      );

      CREATE TABLE past_arrangement (
        employee_id uuid NOT NULL REFERENCES employee ON DELETE CASCADE,
        until date NOT NULL,
        office_id uuid NOT NULL REFERENCES office,
        work_week text[] NOT NULL,
        share double precision NOT NULL,
        days_per_year double precision NOT NULL,
        PRIMARY KEY (employee_id, until)
      );

      CREATE TABLE expiry_notice (
        employee_id uuid NOT NULL REFERENCES employee ON DELETE CASCADE,
        year integer NOT NULL,
        deadline date NOT NULL,
        last_day date NOT NULL,
        days double precision NOT NULL,
        given_on date NOT NULL,
        enforced boolean NOT NULL DEFAULT false,
        PRIMARY KEY (employee_id, year, deadline)
      );

      CREATE TABLE calendar_feed (
        user_id text PRIMARY KEY,
        employee_id uuid NOT NULL REFERENCES employee ON DELETE CASCADE,
        token_hash bytea NOT NULL UNIQUE,
        created_at timestamptz NOT NULL
      );

      CREATE TABLE leave_entry (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        employee_id uuid NOT NULL REFERENCES employee ON DELETE CASCADE,
        kind text NOT NULL,
        reverses text,
        year integer NOT NULL,
        date date NOT NULL,
        days double precision NOT NULL,
        request_id uuid,
        terms jsonb,
        cause text NOT NULL,
        reason text,
        posted_on date NOT NULL,
        posted_by text NOT NULL
      );
      CREATE INDEX ON leave_entry (employee_id);

      -- Entries leave only with their employee. A reason is free text, so it or a name in it can be erased.
      CREATE FUNCTION leave_entry_append_only() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        IF TG_OP = 'DELETE' AND NOT EXISTS (SELECT FROM employee WHERE id = OLD.employee_id) THEN
          RETURN OLD;
        ELSIF TG_OP = 'UPDATE' AND to_jsonb(NEW) - 'reason' = to_jsonb(OLD) - 'reason'
          AND coalesce(NEW.reason LIKE '%[erased]%', true) THEN
          RETURN NEW;
        END IF;
        RAISE 'The leave ledger is append-only. Post a reversal or an adjustment.';
      END $$;
      CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON leave_entry
        FOR EACH ROW EXECUTE FUNCTION leave_entry_append_only();
      CREATE TRIGGER never_emptied BEFORE TRUNCATE ON leave_entry EXECUTE FUNCTION leave_entry_append_only();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE leave_entry, calendar_feed, expiry_notice, past_arrangement, opening_balance,
        entitlement_override, leave_request, leave_type, holiday;
      DROP FUNCTION leave_entry_append_only;
    `);
  }
}
