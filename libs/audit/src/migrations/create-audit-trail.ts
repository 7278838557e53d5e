import type { MigrationInterface, QueryRunner } from 'typeorm';
import { pinSearchPath } from '../capture/pin-search-path.js';

const appendOnly = ['keelson_audit_entries', 'keelson_audit_exported', 'keelson_audit_chain'];

const up = [
  `CREATE TABLE keelson_audit_entries (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at timestamptz NOT NULL DEFAULT date_trunc('milliseconds', statement_timestamp()),
    salt uuid NOT NULL DEFAULT gen_random_uuid(),
    ok boolean NOT NULL DEFAULT true,
    via_agent boolean NOT NULL DEFAULT false,
    erased boolean NOT NULL DEFAULT false,
    request_id text COLLATE "C",
    user_name text COLLATE "C" NOT NULL,
    kind text COLLATE "C" NOT NULL,
    operation text,
    screen text,
    action text,
    problem text,
    model text COLLATE "C",
    record text COLLATE "C",
    fields text[],
    old_values text[],
    new_values text[],
    revealed text[],
    revealed_for jsonb,
    reads jsonb,
    reason text,
    transition jsonb,
    export jsonb,
    details jsonb
  )`,
  `CREATE INDEX keelson_audit_entries_record ON keelson_audit_entries (record, id) WHERE record IS NOT NULL`,
  `CREATE INDEX keelson_audit_entries_request ON keelson_audit_entries (request_id)`,
  `CREATE INDEX keelson_audit_entries_user ON keelson_audit_entries (user_name, id)`,
  `CREATE INDEX keelson_audit_entries_model ON keelson_audit_entries (model, id)`,
  `CREATE INDEX keelson_audit_entries_reason ON keelson_audit_entries (id) WHERE reason IS NOT NULL`,
  `CREATE INDEX keelson_audit_entries_revealed ON keelson_audit_entries (id) WHERE revealed IS NOT NULL`,
  `CREATE INDEX keelson_audit_entries_deleted ON keelson_audit_entries (model) WHERE operation = 'delete'`,
  `CREATE INDEX keelson_audit_entries_at ON keelson_audit_entries USING brin (at) WITH (autosummarize = on)`,
  // The bulk of a trail is found quickly without an index, and is written faster for it.
  `CREATE INDEX keelson_audit_entries_rare ON keelson_audit_entries (kind, id)
    WHERE kind NOT IN ('read', 'create', 'update', 'import') OR NOT ok`,
  `CREATE INDEX keelson_audit_entries_reads ON keelson_audit_entries USING gin (reads jsonb_path_ops)
    WITH (gin_pending_list_limit = 1024) WHERE reads IS NOT NULL`,

  `CREATE TABLE keelson_audit_exported (
    entry_id bigint NOT NULL,
    part integer NOT NULL,
    ids uuid[] NOT NULL,
    PRIMARY KEY (entry_id, part)
  )`,
  `CREATE INDEX keelson_audit_exported_ids ON keelson_audit_exported USING gin (ids)
    WITH (gin_pending_list_limit = 1024)`,

  `CREATE TABLE keelson_audit_pending (entry_id bigint PRIMARY KEY)`,
  `CREATE TABLE keelson_audit_chain (
    position bigint PRIMARY KEY,
    entry_id bigint NOT NULL UNIQUE,
    amended_by bigint,
    facts_digest bytea NOT NULL,
    values_digest bytea NOT NULL,
    link bytea NOT NULL,
    amendment bytea
  )`,
  `CREATE TABLE keelson_audit_triggers (
    table_name text NOT NULL,
    fingerprint text NOT NULL,
    plain_columns text[] NOT NULL,
    PRIMARY KEY (table_name, fingerprint)
  )`,

  `CREATE FUNCTION keelson_audit_enqueue() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
  BEGIN
    INSERT INTO keelson_audit_pending SELECT id FROM added;
    RETURN NULL;
  END $$`,
  pinSearchPath('keelson_audit_enqueue'),
  `REVOKE ALL ON FUNCTION keelson_audit_enqueue() FROM PUBLIC`,
  `CREATE TRIGGER keelson_enqueue AFTER INSERT ON keelson_audit_entries
    REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION keelson_audit_enqueue()`,

  `CREATE FUNCTION keelson_audit_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    IF TG_OP <> 'TRUNCATE' AND current_setting('keelson.amending', true) = 'on' THEN RETURN NULL; END IF;
    RAISE insufficient_privilege USING
      MESSAGE = format('%s on %s is refused, to keep the audit trail whole', TG_OP, TG_TABLE_NAME);
  END $$`,
  ...appendOnly.map(
    (table) => `CREATE TRIGGER keelson_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ${table}
      FOR EACH STATEMENT EXECUTE FUNCTION keelson_audit_refuse()`,
  ),
];

const down = [
  `DROP TABLE ${appendOnly.join(', ')}, keelson_audit_pending, keelson_audit_triggers`,
  `DROP FUNCTION keelson_audit_enqueue(), keelson_audit_refuse()`,
];

/** The statements that create and drop the trail's own tables. */
export const trailTablesSql = { up, down };

export class CreateAuditTrail1798000000001 implements MigrationInterface {
  static readonly shipped = { table: 'keelson_audit_entries', as: 'auditMigration', from: 'audit' };

  async up(runner: QueryRunner): Promise<void> {
    for (const statement of up) await runner.query(statement);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const statement of down) await runner.query(statement);
  }
}
