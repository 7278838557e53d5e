import { Controller, Get, HttpCode, Post, Res } from '@nestjs/common';
import type { Response } from 'express';
import { can, Describe, JsonBody, Permission, QueryInput, ReadLog, Reauth, UnitOfWork } from 'keelson/core';
import { z } from 'zod';
import { calendarMonth } from '../leave/days/date-input.js';
import {
  type HandoverJson,
  type HandoverLine,
  handoverSchema,
  officesSchema,
  type PayrollOffices,
} from './api.js';
import { Handovers, type NamedLine } from './handovers.js';
import { OfficeMonths } from './office-months.js';
import { PayrollFile } from './payroll-file.js';
import { CLOSE_PAYROLL, EXPORT_PAYROLL, READ_PAYROLL } from './permissions.js';

const SCREEN = 'payroll';
const officeMonth = z.strictObject({ office: z.uuid(), month: calendarMonth });
const file = officeMonth.extend({ format: z.enum(['csv', 'xlsx', 'pdf']) });
type OfficeMonth = z.output<typeof officeMonth>;

@Controller('api/payroll')
export class PayrollController {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly months: OfficeMonths,
    private readonly handovers: Handovers,
    private readonly files: PayrollFile,
    private readonly readLog: ReadLog,
  ) {}

  @Get('offices')
  @Permission(READ_PAYROLL)
  @Describe('The offices whose payroll the caller hands over', officesSchema)
  offices(): Promise<PayrollOffices> {
    return this.months.offices();
  }

  @Get('handover')
  @Permission(READ_PAYROLL)
  @Describe('An office’s hand-over for a month: as it was closed, or as it would be now', handoverSchema)
  async handover(@QueryInput(officeMonth) { office, month }: OfficeMonth): Promise<HandoverJson> {
    const state = await this.months.state(office, month);
    const { lines, withheld } = await this.handovers.content(state);
    const pay = lines.filter(({ kind }) => kind === 'pay');
    const incomplete = pay.filter(({ salary, iban }) => !salary || !iban).map(({ employee }) => employee);
    const items = lines.filter(({ kind }) => kind !== 'pay').map(masked);
    this.unit.annotate({ screen: SCREEN });
    this.readLog.note(
      'Employee',
      [...items.map(({ employee }) => employee), ...incomplete].map(({ id }) => id),
    );

    const { closed } = state;
    const closes = can(this.unit.actor, CLOSE_PAYROLL);
    return {
      office: { id: state.officeId, label: state.officeName },
      month,
      closed: closed ? { at: closed.at.toISOString(), by: closed.by, downloaded: closed.downloaded } : null,
      nextToClose: state.nextToClose ?? null,
      mayClose: closes && !state.notClosable,
      mayReopen: closes && state.isReopenable,
      headcount: pay.length,
      incomplete,
      withheld,
      items,
    };
  }

  @Post('handover/close')
  @HttpCode(204)
  @Permission(CLOSE_PAYROLL)
  @Describe('Freeze a month. Closing it again changes nothing')
  close(@JsonBody(officeMonth) { office, month }: OfficeMonth): Promise<void> {
    return this.handovers.close(office, month);
  }

  @Post('handover/reopen')
  @HttpCode(204)
  @Permission(CLOSE_PAYROLL)
  @Describe('Take back the closing of the latest month, unless its file has been downloaded')
  reopen(@JsonBody(officeMonth) { office, month }: OfficeMonth): Promise<void> {
    return this.handovers.reopen(office, month);
  }

  @Get('handover/file')
  @Permission(EXPORT_PAYROLL)
  @Reauth()
  @Describe(
    'A closed month’s file, with real salaries and IBANs. It is logged as a reveal for each person',
    'file',
  )
  file(
    @QueryInput(file) { office, month, format }: z.output<typeof file>,
    @Res() response: Response,
  ): Promise<void> {
    this.unit.annotate({ screen: SCREEN });
    return this.files.send(response, office, month, format);
  }
}

function masked({ salary, iban, ...line }: NamedLine): HandoverLine {
  return { ...line, salary: salary && salary.toJSON(), iban: iban && iban.toJSON() } as HandoverLine;
}
