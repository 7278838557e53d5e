import { Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Grouping, ReportJson } from '#api/reports';
import { DownloadMenu, Empty, ErrorAlert, Facts, Loading, Panel, useApi } from '#ui';
import { useAddress } from '../leave/use-address.js';
import type { Cell } from './cells.js';
import { Controls } from './controls.js';
import { Charts, Headline, Table } from './figures.js';
import { useMessages } from './messages.js';
import classes from './report.module.css';
import { SourcesDialog } from './sources-dialog.js';

interface ReportProps {
  name: string;
  /** The first is the default. */
  groupings: readonly Grouping[];
  /** The parameters of the address that the report takes. */
  filters: string[];
}

/** Any report of the server's: its controls, figures, charts, table and definitions. */
export function Report({ name, groupings, filters }: ReportProps): ReactNode {
  const t = useMessages();
  const { parameters } = useAddress();
  const path = `api/reports/${name}`;
  const query = {
    ...Object.fromEntries([...parameters].filter(([parameter]) => filters.includes(parameter))),
    by: groupings.find((each) => each === parameters.get('by')) ?? groupings[0] ?? '',
  };
  const { data: report, error, isPlaceholderData } = useApi<ReportJson>(path, { query, keepPrevious: true });
  const [cell, setCell] = useState<Cell>();
  // The numbers on screen belong to the earlier question until the new ones arrive.
  const onOpen = (chosen: Cell): void => setCell(isPlaceholderData ? undefined : chosen);

  return (
    <>
      <Controls groupings={groupings} filters={filters} query={query} report={report} />
      <ErrorAlert error={error} />
      {!report && !error && <Loading />}
      {report && (
        <div className={classes.report} aria-busy={isPlaceholderData}>
          <Headline report={report} onOpen={onOpen} />
          <Panel flush title={report.title} actions={<DownloadMenu path={`${path}/export`} query={query} />}>
            {report.rows.length === 0 ? (
              <Empty title={t.nothing} />
            ) : (
              <>
                <Charts report={report} onOpen={onOpen} />
                <Table report={report} onOpen={onOpen} />
              </>
            )}
          </Panel>
          <Panel title={t.definitions}>
            <Facts items={report.figures.map(({ label, definition }) => ({ label, value: definition }))} />
            <Text size="sm" c="dimmed" mt="md">
              {report.notes.join(' ')}
            </Text>
          </Panel>
          {cell && (
            <SourcesDialog
              path={path}
              query={query}
              report={report}
              cell={cell}
              onClose={() => setCell(undefined)}
            />
          )}
        </div>
      )}
    </>
  );
}
