import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Catalog, contribute, MenuEntry, MetaSource } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { staysInOffices, staysInReach } from '../people/reach.rules.js';
import { employeeIdOf } from './access.js';
import type { LeaveMeta } from './api.js';
import { CalendarFeeds } from './calendar/calendar-feeds.js';
import { CalendarController } from './calendar/calendar.controller.js';
import { TeamCalendar } from './calendar/team-calendar.js';
import { CorrectionsController } from './corrections/corrections.controller.js';
import { Corrections } from './corrections/corrections.js';
import { CancelledTermRules, EmploymentRules } from './corrections/employment.rules.js';
import { Impacts } from './corrections/impacts.js';
import { correctionMessages } from './corrections/messages.js';
import { OfficeRules } from './corrections/office.rules.js';
import { OfficeUndo } from './corrections/office-undo.js';
import { LeaveDemo } from './demo/leave.demo.js';
import { HolidayGaps, WarnOfMissingHolidays } from './holidays/holiday-gaps.js';
import { Holiday } from './holidays/holiday.entity.js';
import { HolidayRules } from './holidays/holiday.rules.js';
import { PublicHolidaysController } from './holidays/public-holidays.controller.js';
import { HrPowers } from './hr-powers.js';
import { KeptDaysController } from './kept-days/kept-days.controller.js';
import { LeaveDeadline } from './kept-days/leave-deadline.entity.js';
import * as declared from './leave.resources.js';
import { FactsReader } from './ledger/facts-reader.js';
import { BalanceController } from './ledger/balance.controller.js';
import { Balances } from './ledger/balances.js';
import { ExpireDays } from './ledger/expire-days.job.js';
import { ExpiryNotices } from './ledger/expiry-notices.js';
import { GrantYear } from './ledger/grant-year.job.js';
import { LeaveEntry } from './ledger/leave-entry.entity.js';
import { Ledger } from './ledger/ledger.js';
import { ledgerMessages } from './ledger/messages.js';
import { NotifyExpiry } from './ledger/notify-expiry.job.js';
import { Offices } from './ledger/offices.js';
import { OpeningBalance } from './ledger/opening-balance.entity.js';
import { OpeningBalanceRules } from './ledger/opening-balance.rules.js';
import { Links } from './links.js';
import { LeaveMail } from './mail/leave-mail.js';
import { mailMessages } from './mail/messages.js';
import { Recipients } from './mail/recipients.js';
import { RemindApprovers, Reminders, SendReminders } from './mail/reminders.js';
import { EntitlementOverride } from './policies/entitlement-override.entity.js';
import { EntitlementOverrideRules } from './policies/entitlement-override.rules.js';
import { LeavePolicyRules } from './policies/leave-policy.rules.js';
import { LeaveTypeRules } from './policies/leave-type.rules.js';
import { LeaveTypes } from './policies/leave-types.js';
import { policyMessages } from './policies/messages.js';
import { TemplatesController } from './policies/templates.controller.js';
import { BalanceReport } from './reports/balance-report.js';
import { reportMessages } from './reports/messages.js';
import { PayrollReport } from './reports/payroll-report.js';
import { ReportFiles } from './reports/report-files.js';
import { ReportsController } from './reports/reports.controller.js';
import { CountOpenSickness } from './requests/count-open-sickness.job.js';
import { EarlierAbsences } from './requests/earlier-absences.js';
import { InboxCards } from './requests/inbox-cards.js';
import { LeaveEffects } from './requests/leave-effects.js';
import { LeaveGuards } from './requests/leave-guards.js';
import { LeaveImport } from './requests/leave-import.js';
import { LeaveRequestRules } from './requests/leave-request.rules.js';
import { requestMessages } from './requests/messages.js';
import { QuoteController } from './requests/quote.controller.js';
import { Quotes } from './requests/quotes.js';
import { SicknessRules } from './requests/sickness.rules.js';
import { SubmitController } from './requests/submit.controller.js';
import { blockedPeriods, staffingProviders, teamMinimums } from './staffing/staffing.js';
import { WarningsController } from './staffing/warnings.controller.js';

@Module({
  imports: [
    ResourcesModule.forFeature(declared.leaveRequests),
    ResourcesModule.forFeature(declared.holidays),
    ResourcesModule.forFeature(declared.leaveTypes),
    ResourcesModule.forFeature(declared.leavePolicies),
    ResourcesModule.forFeature(declared.entitlementOverrides),
    ResourcesModule.forFeature(declared.openingBalances),
    ResourcesModule.forFeature(blockedPeriods),
    ResourcesModule.forFeature(teamMinimums),
    TypeOrmModule.forFeature([LeaveEntry, LeaveDeadline]),
  ],
  controllers: [
    QuoteController,
    SubmitController,
    PublicHolidaysController,
    KeptDaysController,
    TemplatesController,
    BalanceController,
    CorrectionsController,
    CalendarController,
    ReportsController,
    WarningsController,
  ],
  providers: [
    ...[LeaveTypes, LeaveTypeRules, LeavePolicyRules, EntitlementOverrideRules, HolidayRules],
    ...[LeaveRequestRules, LeaveGuards, LeaveEffects, LeaveImport, Quotes, InboxCards],
    ...[Offices, FactsReader, Ledger, Balances, OpeningBalanceRules, GrantYear, NotifyExpiry, ExpireDays],
    ...[Corrections, Impacts, EmploymentRules, CancelledTermRules, OfficeRules, OfficeUndo],
    ...[EarlierAbsences, TeamCalendar, CalendarFeeds, BalanceReport, PayrollReport, ReportFiles],
    ...[Links, Recipients, LeaveMail, Reminders, SendReminders, RemindApprovers],
    ...[SicknessRules, CountOpenSickness, ExpiryNotices, HolidayGaps, WarnOfMissingHolidays],
    ...[HrPowers, staysInOffices(Holiday), staysInReach(EntitlementOverride), staysInReach(OpeningBalance)],
    ...staffingProviders,
    LeaveDemo,
    contribute(
      Catalog,
      correctionMessages,
      requestMessages,
      policyMessages,
      ledgerMessages,
      reportMessages,
      mailMessages,
    ),
    contribute(MenuEntry, ...declared.leavePages),
    contribute(MetaSource, {
      module: 'leave',
      describe: (actor): LeaveMeta => ({ employeeId: employeeIdOf(actor) ?? null }),
    }),
  ],
  exports: [FactsReader, Corrections, LeaveTypes],
})
export class LeaveModule {}
