import type { Money } from '../values/money.js';
import { type Sql, sql } from './sql.js';

/** Whether a money column is above a limit. There is no exchange rate, so any other currency counts as above. */
export function mayExceed(column: Sql, { amount, currency }: Money): Sql {
  return sql`(${column} ->> 'currency' <> ${currency} OR (${column} ->> 'amount')::numeric > ${amount})`;
}
