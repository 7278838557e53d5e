import { Injectable } from '@nestjs/common';
import {
  actorOf,
  Directory,
  type DirectoryUser,
  Extensions,
  type RecordId,
  SetupError,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { Delegations } from '../delegation/delegations.js';
import type { Flow } from '../flows/flow.js';
import { LaterApprovers } from './later-approvers.js';
import { Rights, stepsOf } from './rights.js';
import type { Authority } from './authority.js';

// Each person adds a condition to plan, and PostgreSQL takes 65,535 parameters at most.
const PEOPLE_PER_QUERY = 25;

/** The inbox turned round: the people for whom one record waits. */
@Injectable()
export class Approvers {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly extensions: Extensions,
    private readonly delegations: Delegations,
    private readonly laterApprovers: LaterApprovers,
  ) {}

  async of(flow: Flow, id: RecordId, among?: readonly DirectoryUser[]): Promise<DirectoryUser[]> {
    const candidates = among ?? (await this.permitted(flow));
    const laterApprovers = await this.laterApprovers.relevantTo(
      candidates.map((user) => actorOf(user, 'system')),
    );
    const assignees = await this.waitedFor(flow, id, candidates, (user) => ({
      laterApprovers,
      actor: actorOf(user, 'system'),
    }));
    const standIns = await this.delegations.givenBy(assignees.map((user) => user.id));
    const delegates = await this.waitedFor(flow, id, standIns, (pair) => ({
      laterApprovers,
      actor: actorOf(pair.delegate, 'system'),
      onBehalfOf: actorOf(pair.user, 'system'),
    }));
    return distinct([...assignees, ...delegates.map(({ delegate }) => delegate)]);
  }

  /** Those of the records that are in nobody's inbox. A delegate adds nothing, as they get only another's. */
  async withoutAny(flow: Flow, ids: readonly string[]): Promise<string[]> {
    const { resource } = flow;
    const rights = new Rights(flow);
    // Whoever may do most can usually decide most, which leaves little to try for the others.
    const people = (await this.permitted(flow))
      .toSorted((a, b) => b.permissions.size - a.permissions.size)
      .map((user) => actorOf(user, 'system'));
    const laterApprovers = await this.laterApprovers.relevantTo(people);
    let left = [...ids];
    for (let start = 0; start < people.length && left.length > 0; start += PEOPLE_PER_QUERY) {
      const waits = people
        .slice(start, start + PEOPLE_PER_QUERY)
        .flatMap((actor) => rights.waitingFor({ actor, laterApprovers }));
      const rows = await this.unit.query<{ id: string }>(sql`
        SELECT ${resource.id()}::text AS id FROM ${resource.from()}
        WHERE ${resource.id()} = ANY(${left}) AND ${rights.progress.knowing(sql.or(...waits))} IS NOT TRUE`);
      left = rows.map(({ id }) => id);
    }
    return left;
  }

  private async permitted({ approvals }: Flow): Promise<DirectoryUser[]> {
    const directory = this.extensions.optional(Directory);
    if (!directory) throw new SetupError('Nothing lists the users. Provide Directory, or pass "among".');
    const steps = approvals.flatMap(({ transition }) => stepsOf(transition));
    const users: DirectoryUser[][] = [];
    for (const permission of new Set(steps.flatMap((step) => step.permission ?? [])))
      users.push(await directory.withPermission(permission));
    return distinct(users.flat());
  }

  private async waitedFor<Candidate>(
    flow: Flow,
    id: RecordId,
    candidates: readonly Candidate[],
    authorityOf: (candidate: Candidate) => Authority,
  ): Promise<Candidate[]> {
    const rights = new Rights(flow);
    const found: Candidate[] = [];
    for (let start = 0; start < candidates.length; start += PEOPLE_PER_QUERY) {
      const batch = candidates.slice(start, start + PEOPLE_PER_QUERY);
      const conditions = batch.map((candidate) => sql.or(...rights.waitingFor(authorityOf(candidate))));
      const [row] = await this.unit.read<{ waits: (boolean | null)[] }>(sql`
        SELECT ${rights.progress.knowing(sql`ARRAY[${sql.join(conditions)}]`)} AS waits
        FROM ${flow.resource.from()} WHERE ${flow.resource.id()} = ${id}`);
      found.push(...batch.filter((_, index) => row?.waits[index]));
    }
    return found;
  }
}

function distinct(users: DirectoryUser[]): DirectoryUser[] {
  return [...new Map(users.map((user) => [user.id, user])).values()];
}
