/**
 * Ties a function to the schema that it is created in. With `pg_temp` last, a session cannot divert entries into
 * a temporary table of the same name.
 */
export function pinSearchPath(functionName: string): string {
  return `DO $$ BEGIN
    EXECUTE format('ALTER FUNCTION ${functionName}() SET search_path = %I, pg_temp', current_schema());
  END $$`;
}
