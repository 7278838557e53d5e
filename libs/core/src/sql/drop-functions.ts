/** Drops the current schema's functions whose names match a regular expression, and their triggers. */
export function dropFunctionsSql(pattern: string): string {
  return `DO $$
DECLARE generated regprocedure;
BEGIN
  FOR generated IN SELECT oid FROM pg_proc
    WHERE proname ~ '${pattern}' AND pronamespace = to_regnamespace(quote_ident(current_schema()))
  LOOP
    EXECUTE format('DROP FUNCTION %s CASCADE', generated);
  END LOOP;
END $$`;
}
