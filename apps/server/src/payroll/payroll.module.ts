import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Catalog, contribute, MenuEntry } from 'keelson/core';
import { LeaveModule } from '../leave/leave.module.js';
import { PeopleModule } from '../people/people.module.js';
import { HandoverStore } from './handover-store.js';
import { Handovers } from './handovers.js';
import { payrollMessages } from './messages.js';
import { OfficeMonths } from './office-months.js';
import { PayrollEntry } from './payroll-entry.entity.js';
import { PayrollFile } from './payroll-file.js';
import { PayrollHandover } from './payroll-handover.entity.js';
import { PayrollPeople } from './payroll-people.js';
import { PayrollController } from './payroll.controller.js';
import { PayrollDemo } from './payroll.demo.js';
import { READ_PAYROLL } from './permissions.js';

@Module({
  imports: [PeopleModule, LeaveModule, TypeOrmModule.forFeature([PayrollHandover, PayrollEntry])],
  controllers: [PayrollController],
  providers: [
    ...[HandoverStore, OfficeMonths, PayrollPeople, Handovers, PayrollFile, PayrollDemo],
    contribute(Catalog, payrollMessages),
    contribute(MenuEntry, {
      name: 'payroll',
      path: '/payroll',
      section: 'records',
      icon: 'coin',
      order: 106,
      permission: READ_PAYROLL,
    }),
  ],
})
export class PayrollModule {}
