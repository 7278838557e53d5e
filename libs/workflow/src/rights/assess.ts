import { type RecordId, type Sql, sql, type UnitOfWork } from 'keelson/core';
import type { Edge, Flow } from '../flows/flow.js';
import { isPermitted, Rights, type Verdict, verdicts } from './rights.js';
import type { Authority } from './authority.js';

/** The best that any of someone's authorities can do with one edge of one record. */
export interface Assessment {
  readonly edge: Edge;
  readonly verdict: Verdict;
  readonly authority?: Authority;
  /** The steps that the edge's approval still needs. */
  readonly openSteps: readonly string[];
}

/** Judges the edges for each record, in one query. The results are keyed by id, as text. */
export async function assess(
  unit: UnitOfWork,
  flow: Flow,
  ids: readonly RecordId[],
  edges: readonly Edge[],
  authorities: readonly Authority[],
): Promise<Map<string, Assessment[]>> {
  const { resource } = flow;
  const rights = new Rights(flow);
  const judge = (edge: Edge): Sql => {
    const byAuthority = authorities.map((authority) =>
      isPermitted(edge, authority) ? rights.verdict(edge, authority) : sql`'not_yours'`,
    );
    const openSteps = edge.approval ? rights.progress.openSteps(edge.approval) : sql`'{}'::text[]`;
    return sql`json_build_object('byAuthority', ARRAY[${sql.join(byAuthority)}], 'openSteps', ${openSteps})`;
  };
  const judged = rights.progress.knowing(sql`to_json(ARRAY[${sql.join(edges.map(judge))}]::json[])`);
  const rows = await unit.read<{ id: string; judged: { byAuthority: Verdict[]; openSteps: string[] }[] }>(sql`
    SELECT ${resource.id()}::text AS id, ${judged} AS judged
    FROM ${resource.from()} WHERE ${resource.id()} = ANY(${ids})`);

  return new Map(
    rows.map(({ id, judged }) => [
      id,
      judged.map(({ byAuthority, openSteps }, index) => {
        const verdict = verdicts.find((each) => byAuthority.includes(each)) ?? 'not_yours';
        return {
          edge: edges[index] as Edge,
          verdict,
          authority: authorities[byAuthority.indexOf(verdict)],
          openSteps,
        };
      }),
    ]),
  );
}

/** The step that an approval is at. A record that needs none gets the first. */
export function currentStep({ edge, openSteps }: Assessment): string | undefined {
  return openSteps[0] ?? edge.approval?.steps?.[0]?.name;
}
