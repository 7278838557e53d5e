import { Alert, Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { useParams, useSearchParams } from 'react-router';
import type { ResourceMeta } from '#api/core';
import { Loaded, NotFound, Page, PageTabs, recordPath, useApi, useFormat } from '#ui';
import { DeleteButton } from '../resources/record/delete-button.js';
import { Details } from '../resources/record/record-tabs.js';
import { RunButton, SwitchButton } from './detail-actions.js';
import { SettingsForm } from './form/settings-form.js';
import { choiceLabel, type Kind, type Runnable, schedulerRoute, useKind } from './kinds.js';
import { RunLog } from './log/run-log.js';
import { useMessages } from './messages.js';
import { Cron, LinkTo, Status, TaskNames, TriggerEvent } from './parts.js';
import { useUserName } from './user-name.js';

interface DetailProps {
  kind: Kind;
  resource: ResourceMeta;
  record: Runnable;
}

function Summary({ kind, resource, record }: DetailProps): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const nameOf = useUserName();
  if (kind === 'scripts') return <TaskNames record={record} />;
  return (
    <>
      <LinkTo inText kind="scripts" {...record.script} />
      {' · '}
      {kind === 'schedules' ? (
        <Cron cron={record.cron} timeZone={record.timeZone} />
      ) : (
        <TriggerEvent resource={resource} record={record} />
      )}
      {` · ${t.runsAs(nameOf(record.runAs))}`}
      {record.nextRunAt && ` · ${t.nextRun(format.instant(record.nextRunAt))}`}
    </>
  );
}

function Detail(props: DetailProps): ReactNode {
  const { kind, resource, record } = props;
  const t = useMessages();
  const [, setSearch] = useSearchParams();
  const showLog = (): void => setSearch({}, { replace: true });
  const log = <RunLog kind={kind} path={`${recordPath(resource, record.id)}/runs`} />;
  const settings = record._can.update ? (
    <Box maw={820}>
      <SettingsForm {...props} onSaved={showLog} onCancel={showLog} />
    </Box>
  ) : (
    <Details {...props} />
  );

  return (
    <Page
      title={record.name}
      badge={kind !== 'scripts' && <Status record={record} />}
      description={<Summary {...props} />}
      back={{ to: schedulerRoute(kind), label: resource.label }}
      actions={
        <>
          {kind === 'scripts' ? <RunButton {...props} /> : <SwitchButton {...props} />}
          {record._can.delete && <DeleteButton {...props} leaveFor={schedulerRoute(kind)} />}
        </>
      }
    >
      {record.offReason && (
        <Alert color="red" title={t.stoppedTitle}>
          {choiceLabel(resource, 'offReason', record.offReason)}
        </Alert>
      )}
      <PageTabs
        tabs={[
          { id: 'log', label: t.log, content: log },
          { id: 'settings', label: t.settings, content: settings },
        ]}
      />
    </Page>
  );
}

function LoadedDetail({ id, ...shown }: Omit<DetailProps, 'record'> & { id: string }): ReactNode {
  const query = useApi<Runnable>(recordPath(shown.resource, id));
  return <Loaded query={query}>{(record) => <Detail {...shown} record={record} />}</Loaded>;
}

export default function DetailPage(): ReactNode {
  const { id } = useParams();
  const shown = useKind();
  return shown && id ? <LoadedDetail key={id} id={id} {...shown} /> : <NotFound />;
}
