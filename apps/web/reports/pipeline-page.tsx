import type { ReactNode } from 'react';
import { Page } from '#ui';
import { useMessages } from './messages.js';
import { Report } from './report.js';

export default function PipelinePage(): ReactNode {
  const t = useMessages();
  return (
    <Page title={t.pipeline} description={t.hint}>
      <Report name="pipeline" groupings={['stage', 'month']} filters={['from', 'currency']} />
    </Page>
  );
}
