import { Module } from '@nestjs/common';
import { Catalog, contribute } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { PeopleDemo } from './demo/people.demo.js';
import { EmployeeRules } from './employee.rules.js';
import { peopleMessages } from './messages.js';
import { cases, employees, offices } from './people.resources.js';

@Module({
  imports: [
    ResourcesModule.forFeature(employees),
    ResourcesModule.forFeature(cases),
    ResourcesModule.forFeature(offices),
  ],
  providers: [EmployeeRules, PeopleDemo, contribute(Catalog, peopleMessages)],
})
export class PeopleModule {}
