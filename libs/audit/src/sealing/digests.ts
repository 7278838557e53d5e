import { sql } from 'keelson/core';

// These lists are the chain's format: to change one would break every entry sealed so far.

/** What no erasure may change, for a row of `keelson_audit_entries` named `entry`. Empty when the row is gone. */
export const factsDigest = sql`CASE WHEN entry.id IS NULL THEN ''::bytea ELSE sha256(convert_to(ROW(
  entry.id, extract(epoch FROM entry.at), entry.ok, entry.via_agent, entry.request_id, entry.kind, entry.operation,
  entry.screen, entry.action, entry.problem, entry.model, entry.record, entry.fields, entry.revealed, entry.revealed_for,
  entry.reads,
  CASE WHEN entry.kind = 'export' THEN (
    SELECT encode(sha256(string_agg(sha256(ids::text::bytea), '' ORDER BY part)), 'hex')
    FROM keelson_audit_exported WHERE entry_id = entry.id
  ) END
)::text, 'UTF8')) END`;

/** What an erasure may blank. It replaces the salt too, so that the sealed digest cannot confirm a guess. */
export const valuesDigest = sql`CASE WHEN entry.id IS NULL THEN ''::bytea ELSE sha256(convert_to(ROW(
  entry.salt, entry.erased, entry.user_name, entry.old_values, entry.new_values,
  entry.reason, entry.transition, entry.export, entry.details
)::text, 'UTF8')) END`;
