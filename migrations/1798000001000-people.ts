import type { MigrationInterface, QueryRunner } from 'typeorm';

export class People1798000001000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE leave_policy (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        name text NOT NULL UNIQUE,
        days_per_year double precision NOT NULL,
        service_steps text,
        prorate_starters boolean NOT NULL DEFAULT true,
        prorate_leavers boolean NOT NULL DEFAULT true,
        prorate_part_time boolean NOT NULL DEFAULT true,
        carry_over_limit double precision,
        carry_over_until text
      );

      CREATE TABLE office (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        name text NOT NULL UNIQUE,
        time_zone text NOT NULL DEFAULT 'UTC',
        policy_id uuid REFERENCES leave_policy,
        work_week text[] NOT NULL DEFAULT '{mon,tue,wed,thu,fri}'
      );

      CREATE TABLE employee (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        staff_number text NOT NULL UNIQUE,
        name text NOT NULL,
        email text,
        office_id uuid NOT NULL REFERENCES office,
        department text,
        job_title text,
        manager_id uuid REFERENCES employee,
        hire_date date NOT NULL,
        end_date date,
        policy_id uuid REFERENCES leave_policy,
        work_week text[],
        birth_date date,
        national_id text,
        private_email text,
        iban text,
        salary jsonb,
        notes text
      );
      CREATE INDEX ON employee (name, id);
      CREATE INDEX ON employee (manager_id);

      CREATE TABLE hr_case (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        version integer NOT NULL DEFAULT 1,
        employee_id uuid NOT NULL REFERENCES employee,
        title text NOT NULL,
        details text
      );
      CREATE INDEX ON hr_case (employee_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE hr_case, employee, office, leave_policy');
  }
}
