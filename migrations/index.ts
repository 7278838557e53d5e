import type { Migration } from 'keelson/core';
import { People1798000001000 } from './1798000001000-people.js';
import { Users1798000001100 } from './1798000001100-users.js';
import { Leave1798000001200 } from './1798000001200-leave.js';
import { Crm1798000001300 } from './1798000001300-crm.js';
import { DealExpectedCloseDate1799000001500 } from './1799000001500-deal-expected-close-date.js';
import { EarlierAbsences1799000001600 } from './1799000001600-earlier-absences.js';
import { ReadmittedUsers1799000001610 } from './1799000001610-readmitted-users.js';
import { ChangeRequests1799000001620 } from './1799000001620-change-requests.js';
import { DatedEmployment1799000001700 } from './1799000001700-dated-employment.js';
import { RecoverTerms1799000001710 } from './1799000001710-recover-terms.js';
import { SicknessAndDeadlines1799000001800 } from './1799000001800-sickness-and-deadlines.js';
import { ZoneOffsets1799000001950 } from './1799000001950-zone-offsets.js';
import { WithheldGroups1799000001900 } from './1799000001900-withheld-groups.js';
import { DealLines1799000002100 } from './1799000002100-deal-lines.js';
import { Tags1799000002110 } from './1799000002110-tags.js';
import { Files1799000002120 } from './1799000002120-files.js';
import { ContactDetails1799000002130 } from './1799000002130-contact-details.js';
import { EncryptedColumns1799000002500 } from './1799000002500-encrypted-columns.js';
import { CustomValues1799000002610 } from './1799000002610-custom-values.js';
import { OfficeLimits1799000003000 } from './1799000003000-office-limits.js';
import { Probation1799000003100 } from './1799000003100-probation.js';
import { SelfService1799000003200 } from './1799000003200-self-service.js';
import { PayrollHandovers1799000003210 } from './1799000003210-payroll-handovers.js';
import { Planning1799000003300 } from './1799000003300-planning.js';
import { EmployeeIndexes1799000003500 } from './1799000003500-employee-indexes.js';
import { ReleasedBookings1799000003600 } from './1799000003600-released-bookings.js';

/** The reference app's own schema. Each lib contributes the migrations for its tables. */
export const migrations: Migration[] = [
  People1798000001000,
  Users1798000001100,
  Leave1798000001200,
  Crm1798000001300,
  DealExpectedCloseDate1799000001500,
  EarlierAbsences1799000001600,
  ReadmittedUsers1799000001610,
  ChangeRequests1799000001620,
  DatedEmployment1799000001700,
  RecoverTerms1799000001710,
  SicknessAndDeadlines1799000001800,
  ZoneOffsets1799000001950,
  WithheldGroups1799000001900,
  DealLines1799000002100,
  Tags1799000002110,
  Files1799000002120,
  ContactDetails1799000002130,
  EncryptedColumns1799000002500,
  CustomValues1799000002610,
  OfficeLimits1799000003000,
  Probation1799000003100,
  SelfService1799000003200,
  PayrollHandovers1799000003210,
  Planning1799000003300,
  EmployeeIndexes1799000003500,
  ReleasedBookings1799000003600,
];
