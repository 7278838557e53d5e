import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Catalog, contribute, ResourceDeclaration } from 'keelson/core';
import { Case } from './case.entity.js';
import { PeopleDemo } from './demo/people.demo.js';
import { Employee } from './employee.entity.js';
import { EmployeeRules } from './employee.rules.js';
import { LeavePolicy } from './leave-policy.entity.js';
import { peopleMessages } from './messages.js';
import { Office } from './office.entity.js';
import { cases, employees, leavePolicies, offices } from './people.resources.js';

@Module({
  imports: [TypeOrmModule.forFeature([Employee, Office, LeavePolicy, Case])],
  providers: [
    EmployeeRules,
    PeopleDemo,
    contribute(Catalog, peopleMessages),
    contribute(
      ResourceDeclaration,
      ...([employees, offices, leavePolicies, cases] as unknown as ResourceDeclaration[]),
    ),
  ],
})
export class PeopleModule {}
