import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateMail1798000000030 implements MigrationInterface {
  static readonly shipped = { table: 'keelson_mail', as: 'mailMigration', from: 'notifications' };

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE keelson_mail (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      message_id uuid NOT NULL DEFAULT gen_random_uuid(),
      recipient text NOT NULL,
      subject text NOT NULL,
      body text NOT NULL,
      about text[] NOT NULL,
      created_at timestamptz NOT NULL,
      sent_at timestamptz
    )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keelson_mail');
  }
}
