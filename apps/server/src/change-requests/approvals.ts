import { Injectable } from '@nestjs/common';
import { type Actor, Problem, Records, Resources, sql, Translator, UnitOfWork } from 'keelson/core';
import { AfterTransition, type CardFact, InboxFacts, type Move } from 'keelson/workflow';
import { permissionsOf } from '../users/roles.js';
import { changeFlow } from './change-flow.js';
import { type ChangeRequest, inputOf, maskedFields } from './change-request.entity.js';

interface Background {
  id: string;
  hireDate: string;
  office: string;
  reports: number;
  /** Of the policy that the request would give the person, directly or through an office. */
  daysPerYear: number | null;
}

/** Whether the actor is making a change that has been approved, and so must not wait again. */
export function isApplyingApproval({ attributes }: Actor): boolean {
  return attributes?.changeRequestId !== undefined;
}

/** Shows a change request to its approver, and makes the change once they approve. */
@Injectable()
export class Approvals {
  constructor(
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly translator: Translator,
    private readonly unit: UnitOfWork,
  ) {}

  /** An ordinary save under the approver's name, with HR's permissions, since an admin may be the one to approve. */
  @AfterTransition(changeFlow, 'approve')
  async apply({ record: request, actor }: Move<typeof changeFlow>): Promise<void> {
    // The approver's reach has been checked. The change may still name a manager from another office.
    const attributes = { ...actor.attributes, offices: undefined, changeRequestId: request.id };
    const asHr: Actor = { ...actor, via: 'system', permissions: permissionsOf(['hr']), attributes };
    try {
      await this.unit.actingAs(asHr, () => this.save(request));
    } catch (error) {
      throw error instanceof Problem && error.status === 404 ? new Problem(409, 'change_outdated') : error;
    }
  }

  @InboxFacts(changeFlow)
  async facts(requests: ChangeRequest[]): Promise<CardFact[][]> {
    const backgrounds = await this.unit.query<Background>(sql`
      SELECT request.id, person.hire_date AS "hireDate", office.name AS office,
        (SELECT count(*)::integer FROM employee WHERE manager_id = person.id) AS reports,
        (SELECT days_per_year FROM leave_policy WHERE id = coalesce((request.values ->> 'policy')::uuid,
          (SELECT policy_id FROM office WHERE id = (request.values ->> 'office')::uuid AND request.resource = 'employees')
        )) AS "daysPerYear"
      FROM change_request request
      JOIN employee person ON person.id = request.employee_id JOIN office ON office.id = person.office_id
      WHERE request.id = ANY(${requests.map(({ id }) => id)})`);
    return requests.map((request) =>
      this.factsOf(
        request,
        backgrounds.find(({ id }) => id === request.id)!,
      ),
    );
  }

  private factsOf(
    request: ChangeRequest,
    { hireDate, office, reports, daysPerYear }: Background,
  ): CardFact[] {
    const say = (key: string): string => this.translator.translate(this.unit.call.locale, key);
    const day = (date: string): CardFact['value'] => ({ start: date, end: date });
    const facts: (CardFact | false)[] = [
      { label: 'field.ChangeRequest.summary', value: request.summary.replaceAll('\n', ' · ') },
      request.effectiveOn !== null && {
        label: 'field.ChangeRequest.effectiveOn',
        value: day(request.effectiveOn),
      },
      daysPerYear !== null && { label: 'field.LeavePolicy.daysPerYear', value: daysPerYear },
      maskedFields.some((name) => request[name]) && {
        label: 'section.confidential',
        value: say('change_request.open_to_reveal'),
        warning: true,
      },
      { label: 'field.ChangeRequest.reason', value: say(`choice.ChangeRequest.reason.${request.reason}`) },
    ];
    // The address gives its owner the whole record, which they may have entered themselves.
    if (request.values?.email)
      facts.push(
        { label: 'field.Employee.office', value: office },
        { label: 'field.Employee.hireDate', value: day(hireDate) },
        { label: 'related.Employee.manager', value: reports, warning: reports > 0 },
      );
    return facts.filter((fact) => fact !== false);
  }

  private async save(request: ChangeRequest): Promise<unknown> {
    const { recordId, values } = request;
    const resource = this.resources.named(request.resource);
    // Only an employee has masked fields, and a new one never waits as a whole.
    if (!recordId) return this.records.create(resource, values);
    if (!values) return this.records.delete(resource, recordId);
    return this.records.applyApproved(resource, recordId, inputOf(request));
  }
}
