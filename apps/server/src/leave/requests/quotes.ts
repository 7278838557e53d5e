import { Injectable } from '@nestjs/common';
import { type FieldError, Problem, Problems, Records, Resources, UnitOfWork } from 'keelson/core';
import { employeeIdOf } from '../access.js';
import type { QuoteJson } from '../api.js';
import { freedByHoliday } from '../days/count-days.js';
import { eachDay } from '../days/dates.js';
import { holidayOn } from '../days/schedule.js';
import { HrPowers } from '../hr-powers.js';
import { leaveYearOn } from '../ledger/balance.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { StaffingWarnings } from '../staffing/staffing-warnings.js';
import { coverRefusal, leftAfterwards } from './cover.js';
import { GRACE_DAYS, isLate } from './grace.js';
import { LeaveRequest } from './leave-request.entity.js';
import { absenceOf, absenceRefusal, periodRefusal, yearsWithoutHolidays } from './refusals.js';

/** Says what a request would cost, and what would stand against it. */
@Injectable()
export class Quotes {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly records: Records,
    private readonly reader: FactsReader,
    private readonly staffing: StaffingWarnings,
    private readonly types: LeaveTypes,
    private readonly problems: Problems,
    private readonly hr: HrPowers,
  ) {}

  /** An `id` in the body names a stored request that this one would replace. */
  async quote(body: Record<string, unknown>): Promise<QuoteJson> {
    const { actor, call } = this.unit;
    const { after, errors } = this.records.validate(this.resources.of(LeaveRequest), body);
    if (errors.length > 0) throw Problem.invalid(...errors);
    const request = { ...after, id: typeof body.id === 'string' ? body.id : undefined };
    const byHr = await this.hr.over(request.employeeId);
    if (!byHr && request.employeeId !== employeeIdOf(actor)) throw Problem.forbidden();

    const facts = (await this.reader.all([request.employeeId])).get(request.employeeId);
    const type = (await this.types.byCode()).get(request.typeCode);
    if (!facts || !type)
      throw Problem.invalid({ field: facts ? 'type' : 'employee', code: 'missing_record' });
    const impossible = periodRefusal(facts, request, type);
    if (impossible) throw Problem.invalid(impossible);

    const absence = absenceOf(facts, request, type);
    const refusal = absenceRefusal(facts, absence, byHr) ?? coverRefusal(facts, absence, type);
    const describe = (error: FieldError): QuoteJson['refusals'][number] =>
      this.problems.describe(error, call.locale);
    const warnings = yearsWithoutHolidays(facts, absence).map((year): FieldError => ({
      field: 'startDate',
      code: 'no_holidays',
      params: { year },
    }));
    const isReported = facts.absences.some(({ id }) => id === request.id);
    if (type.sickness && !isReported && !byHr && isLate(facts, absence.startDate))
      warnings.push({ field: 'startDate', code: 'reported_late', params: { days: GRACE_DAYS } });
    const afterwards = leftAfterwards(facts, absence, type);
    if (!type.sickness)
      warnings.push(...(await this.staffing.of({ ...absence, employeeId: facts.employeeId })));
    return {
      days: absence.days,
      availableAfter: afterwards?.available ?? null,
      year: leaveYearOn(facts, absence.endDate),
      expiredBefore: afterwards?.expiring ?? 0,
      holidays: eachDay(absence.startDate, absence.endDate).flatMap((day) => {
        const holiday = holidayOn(facts.schedule, day.date);
        return holiday && freedByHoliday(facts.schedule, day) > 0 ? [{ date: day.date, ...holiday }] : [];
      }),
      refusals: refusal ? [describe(refusal)] : [],
      warnings: warnings.map(describe),
    };
  }
}
