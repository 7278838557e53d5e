import {
  Problem,
  type Proposal,
  type RecordJson,
  type RecordRules,
  Records,
  Resources,
  RulesFor,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { BeforeTransition, type Move } from 'keelson/workflow';
import { employeeIdOf } from '../leave/access.js';
import { Employee } from '../people/employee.entity.js';
import { approvedFields, ownFields } from '../people/self-service.js';
import { termFields } from '../people/terms/history.js';
import { changeFlow } from './change-flow.js';
import { ChangeRequest, inputOf, type Reason } from './change-request.entity.js';
import { ChangeRequests } from './change-requests.js';

const managersFields = ['salary', 'jobTitle'];
const editorsFields = [...ownFields, ...approvedFields, ...termFields];

export interface ProposalInput {
  readonly employee?: string;
  readonly values: Record<string, unknown>;
  readonly effectiveOn?: string;
}

/** Takes the changes that people ask for: to their own record, or as a manager to a report's pay or title. */
@RulesFor(ChangeRequest)
export class Proposals implements RecordRules<ChangeRequest> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly requests: ChangeRequests,
  ) {}

  /** Gets what `byApproval` has taken out of a save of the actor's own record. */
  propose(proposal: Proposal): Promise<void> {
    return this.requests.submit(proposal.id, { reason: ownReason(proposal) }, proposal);
  }

  async draft({ employee, values, effectiveOn }: ProposalInput): Promise<RecordJson> {
    const self = employeeIdOf(this.unit.actor);
    const id = employee ?? self;
    if (!id) throw Problem.invalid({ field: 'employee', code: 'required' });
    const proposal = await this.proposalFor(id, values, effectiveOn);
    if (Object.keys(proposal.values).length === 0)
      throw Problem.invalid({ field: 'values', code: 'nothing_changes' });
    if (effectiveOn && !proposal.effectiveOn)
      throw Problem.invalid({ field: 'effectiveOn', code: 'not_dated' });
    const reason = proposal.record.id === self ? ownReason(proposal) : 'proposal';
    await this.requests.draft(proposal.id, { reason }, proposal);
    return this.records.get(this.resources.of(ChangeRequest), proposal.id);
  }

  /** Since the draft was saved, its author may have lost the right to it, or their sign-in its freshness. */
  @BeforeTransition(changeFlow, 'submit')
  async checkAgain({ record, imposed }: Move<typeof changeFlow>): Promise<void> {
    if (imposed) return;
    const { effectiveOn, ...values } = inputOf(record);
    await this.proposalFor(record.employeeId, values, effectiveOn);
  }

  private async proposalFor(id: string, values: object, effectiveOn: unknown): Promise<Proposal> {
    const employees = this.resources.of(Employee);
    const allowed = await this.allowedFields(id);
    const refused = Object.keys(values).filter((name) => !allowed.includes(name));
    const unknown = refused.filter((name) => !employees.field(name));
    if (unknown.length > 0)
      throw Problem.invalid(...unknown.map((field) => ({ field, code: 'unknown_field' })));
    const errors = refused.map((field) => ({ field, code: 'not_proposable' }));
    if (errors.length > 0) throw new Problem(403, 'forbidden', {}, { errors });
    return this.records.draftProposal(employees, id, { ...values, effectiveOn });
  }

  private async allowedFields(id: string): Promise<readonly string[]> {
    const { actor } = this.unit;
    const employees = this.resources.of(Employee);
    const { entity, editable } = await this.records.load(employees, id);
    const [isErased] = await this.unit.query(sql`
      SELECT FROM ${employees.from()} WHERE ${employees.id()} = ${entity.id} AND NOT ${sql.and(employees.notErased())}`);
    if (isErased) return [];
    if (editable && employees.allows(actor, 'update')) return editorsFields;
    const self = employeeIdOf(actor);
    return entity.id === self ? ownFields : entity.managerId === self ? managersFields : [];
  }
}

function ownReason({ values }: Proposal): Reason {
  const details = [...ownFields, 'nationalId', 'privateEmail'];
  return Object.keys(values).every((name) => details.includes(name)) ? 'own_details' : 'own_terms';
}
