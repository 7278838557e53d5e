import { type MiddlewareConsumer, Module, type NestModule } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Catalog, contribute } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { Case } from './case.entity.js';
import { MoversDemo } from './demo/movers.demo.js';
import { PeopleDemo } from './demo/people.demo.js';
import { DuplicatesController } from './duplicates.controller.js';
import { Employee } from './employee.entity.js';
import { EmployeeRules } from './employee.rules.js';
import { peopleMessages } from './messages.js';
import { OfficeDates } from './office-dates.js';
import { cases, employees, employmentTerms, offices } from './people.resources.js';
import { staysInOffices, staysInReach } from './reach.rules.js';
import { ReportingLines } from './reporting-lines.js';
import { StartTerms, StartTermsFirst } from './terms/due-terms.js';
import { EmploymentController } from './terms/employment.controller.js';
import { Employment } from './terms/employment.js';
import { PastEmployment } from './terms/past-employment.entity.js';
import { CancellationsInReach, DatedChangesInReach } from './terms/term-reach.rules.js';
import { TermStore } from './terms/term-store.js';
import { TermCancellation, TermRecorder } from './terms/term.rules.js';
import { TermUndo } from './terms/term-undo.rules.js';
import { UniqueIdentifiers } from './unique-identifiers.js';
import { ZoneOffsets } from './zones/zone-offsets.js';

@Module({
  imports: [
    ResourcesModule.forFeature(employees),
    ResourcesModule.forFeature(cases),
    ResourcesModule.forFeature(offices),
    ResourcesModule.forFeature(employmentTerms),
    TypeOrmModule.forFeature([PastEmployment]),
  ],
  controllers: [EmploymentController, DuplicatesController],
  providers: [
    ...[EmployeeRules, UniqueIdentifiers, ReportingLines, OfficeDates, ZoneOffsets],
    ...[Employment, TermStore, TermRecorder, TermCancellation, TermUndo, StartTerms],
    ...[staysInOffices(Employee), staysInReach(Case)],
    ...[DatedChangesInReach, CancellationsInReach],
    PeopleDemo,
    MoversDemo,
    contribute(Catalog, peopleMessages),
  ],
  exports: [TermStore],
})
export class PeopleModule implements NestModule {
  configure(consumer: MiddlewareConsumer): void {
    consumer
      .apply(StartTermsFirst)
      .exclude('_keelson/health', '_keelson/ready')
      .forRoutes('api/*path', '_keelson/*path');
  }
}
