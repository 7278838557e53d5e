import { Injectable } from '@nestjs/common';
import { Clock } from 'keelson/core';
import { DataSource } from 'typeorm';
import type { Employee } from '../../people/employee.entity.js';
import { Office } from '../../people/office.entity.js';
import type { Arrangement } from '../days/schedule.js';
import { LeavePolicy } from '../policies/leave-policy.entity.js';
import { noTerms, parseServiceSteps, type Terms } from '../policies/terms.js';

export type Placement = Pick<Employee, 'officeId' | 'policyId' | 'workWeek'>;

/** What follows from a person's office and their own settings. */
export interface Standing {
  readonly today: string;
  readonly arrangement: Arrangement;
  readonly terms: Terms;
}

/** Fills in what people leave to their office: the work week, the policy and the date. */
@Injectable()
export class Offices {
  constructor(
    private readonly dataSource: DataSource,
    private readonly clock: Clock,
  ) {}

  /** Reads the offices and policies once, for any number of people. `earlier` stands in for one office. */
  async standings(earlier?: Office): Promise<(person: Placement) => Standing> {
    const { manager } = this.dataSource;
    const policies = new Map(
      (await manager.find(LeavePolicy)).map((policy) => [policy.id, termsFrom(policy)]),
    );
    const offices = new Map(
      [...(await manager.find(Office)), ...(earlier ? [earlier] : [])].map((office) => [
        office.id,
        { ...office, today: this.clock.today(office.timeZone) },
      ]),
    );
    return ({ officeId, policyId, workWeek }) => {
      const office = offices.get(officeId);
      if (!office) throw new Error(`There is no office ${officeId}.`);
      const week = workWeek ?? office.workWeek;
      return {
        today: office.today,
        arrangement: { officeId, workWeek: week, share: week.length / office.workWeek.length },
        terms: policies.get(policyId ?? office.policyId ?? '') ?? noTerms,
      };
    };
  }
}

function termsFrom(policy: LeavePolicy): Terms {
  return {
    policy: policy.name,
    daysPerYear: policy.daysPerYear,
    serviceSteps: parseServiceSteps(policy.serviceSteps ?? '') ?? [],
    prorateStarters: policy.prorateStarters,
    prorateLeavers: policy.prorateLeavers,
    proratePartTime: policy.proratePartTime,
    carryOverLimit: policy.carryOverLimit,
    carryOverUntil: policy.carryOverUntil,
  };
}
