import { type RecordId, type Sql, sql, type UnitOfWork } from 'keelson/core';
import type { Edge, Flow } from '../flows/flow.js';
import { isPermitted, Rights, type Verdict, verdicts } from './rights.js';
import type { Seat } from './seat.js';

/** The best that any of someone's seats can do with one edge of one record. */
export interface Assessment {
  readonly edge: Edge;
  readonly verdict: Verdict;
  readonly seat?: Seat;
  /** The steps that the edge's approval still needs. */
  readonly openSteps: readonly string[];
}

/** Judges the edges for each record, in one query. The answers are by id, as text. */
export async function assess(
  unit: UnitOfWork,
  flow: Flow,
  ids: readonly RecordId[],
  edges: readonly Edge[],
  seats: readonly Seat[],
): Promise<Map<string, Assessment[]>> {
  const { resource } = flow;
  const rights = new Rights(flow);
  const judge = (edge: Edge): Sql => {
    const bySeat = seats.map((seat) =>
      isPermitted(edge, seat) ? rights.verdict(edge, seat) : sql`'not_yours'`,
    );
    const openSteps = edge.approval ? rights.openSteps(edge.approval) : sql`'{}'::text[]`;
    return sql`json_build_object('bySeat', ARRAY[${sql.join(bySeat)}], 'openSteps', ${openSteps})`;
  };
  const rows = await unit.read<{ id: string; judged: { bySeat: Verdict[]; openSteps: string[] }[] }>(sql`
    SELECT ${resource.id()}::text AS id, to_json(ARRAY[${sql.join(edges.map(judge))}]::json[]) AS judged
    FROM ${resource.from()} WHERE ${resource.id()} = ANY(${ids})`);

  return new Map(
    rows.map(({ id, judged }) => [
      id,
      judged.map(({ bySeat, openSteps }, index) => {
        const verdict = verdicts.find((each) => bySeat.includes(each)) ?? 'not_yours';
        return { edge: edges[index] as Edge, verdict, seat: seats[bySeat.indexOf(verdict)], openSteps };
      }),
    ]),
  );
}

/** The step that an approval is at. A record that needs none gets the first. */
export function currentStep({ edge, openSteps }: Assessment): string | undefined {
  return openSteps[0] ?? edge.approval?.steps?.[0]?.name;
}
