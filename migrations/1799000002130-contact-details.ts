import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ContactDetails1799000002130 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE employee ADD address text, ADD phone text, ADD emergency_contact text');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE employee DROP address, DROP phone, DROP emergency_contact');
  }
}
