import { type Actor, type Sql, sql } from 'keelson/core';
import { officeInReach } from '../../people/reach.js';

/** Whether no office outside the actor's limit has, had or will have the policy, as its default or for one person. */
export function isUsedOnlyInReach(policyId: Sql, actor: Actor): Sql | true {
  const isInReach = officeInReach(sql`used.office_id`, actor);
  if (isInReach === true) return true;
  return sql`NOT EXISTS (
    SELECT FROM (
      SELECT id AS office_id, policy_id FROM office
      UNION ALL SELECT office_id, policy_id FROM past_office
      UNION ALL SELECT office_id, policy_id FROM employee
      UNION ALL SELECT office_id, policy_id FROM employment_term
    ) used WHERE used.policy_id = ${policyId} AND NOT ${isInReach})`;
}
