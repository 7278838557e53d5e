import { Module } from '@nestjs/common';
import { Catalog, contribute, MenuEntry } from 'keelson/core';
import { reportMessages } from './messages.js';
import { READ_REPORTS } from './permissions.js';
import { PipelineReport } from './pipeline/pipeline-report.js';
import { PipelineController } from './pipeline/pipeline.controller.js';
import { ReportExport } from './report-export.js';
import { StaffQueries } from './staff/staff-queries.js';
import { StaffReportsController } from './staff/staff-reports.controller.js';
import { StaffReports } from './staff/staff-reports.js';

const icon = 'chart-bar';

@Module({
  // The pipeline comes first, or `:report` would take its path.
  controllers: [PipelineController, StaffReportsController],
  providers: [
    ...[StaffQueries, StaffReports, PipelineReport, ReportExport],
    contribute(Catalog, reportMessages),
    contribute(
      MenuEntry,
      { name: 'reports', path: '/reports', section: 'records', icon, order: 120, permission: READ_REPORTS },
      { name: 'pipeline', path: '/pipeline', section: 'sales', icon, order: 155, permission: 'deal.read' },
    ),
  ],
})
export class ReportsModule {}
